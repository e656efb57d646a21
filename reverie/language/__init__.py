"""What topics and the overview both read from a person's words: names, relations and identifiers."""

from reverie.language.notes import Meaning, Note

__all__ = ["Meaning", "Note"]
