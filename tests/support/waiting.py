"""Waiting for what happens in the background."""

import time


def eventually(probe, patience=30):
    deadline = time.monotonic() + patience
    while not (found := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found
