"""Drills: the real server on loopback, under kills, replicas and load. docs/operations.md has the results."""
