"""Answering a question: its kind, the passages that may answer it, and how likely each is to. A pure view."""
