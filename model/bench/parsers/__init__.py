"""Every parser and language function, with input that may trouble it, for the growth benchmark and for fuzzing."""

from model.bench.parsers import files, language
from model.bench.parsers.targets import Shape, Target

TARGETS = (*language.TARGETS, *files.TARGETS)

__all__ = ["TARGETS", "Shape", "Target"]
