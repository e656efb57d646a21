"""Reverie: one person's memory, kept as cells that the person can read and erase."""
