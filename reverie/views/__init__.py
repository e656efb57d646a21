"""What stands behind the verbs that only read: each takes a memory as it is now, and hands it to a pure view."""
