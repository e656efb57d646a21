"""The answer to "what do you remember about me": a view of the marks, in the person's own words."""

from reverie.records import Line, Overview, Section, Subject  # programs import them from here too

__all__ = ["Line", "Overview", "Section", "Subject"]
