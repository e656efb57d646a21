"""Entries read into a life without a store or a model, for tests of the pure views."""

from model.bench.storeless import FIRST, life_of, read_entry, stored

__all__ = ["FIRST", "life_of", "read_entry", "stored"]
