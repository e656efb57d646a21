"""What stands behind the verbs that change a memory. Every change of words goes through `revising.revise`."""
