"""Other apps' exports as plain entries: one file per format, and `detect.read` to pick the right one."""
