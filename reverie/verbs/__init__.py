"""What stands behind the verbs of `Memory`: each joins the store, the indexes and the pure rules for one job."""
