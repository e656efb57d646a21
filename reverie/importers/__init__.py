"""Other apps' exports as plain entries: one file per format, and `sources.read` to pick the right one."""
