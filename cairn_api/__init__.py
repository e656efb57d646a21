"""Cairn: the service on top of Reverie. Its public surface is the HTTP API and the command line."""
