"""What a test does when the machine lacks something."""

import os

import pytest


def missing(reason):
    """Skip, saying why. CI skips nothing."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
