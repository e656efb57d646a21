"""Recall quality, speed and memory, beside the peers."""
