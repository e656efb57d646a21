"""The answer to "what do you remember about me": derived on every request, never stored."""

from reverie.overview.asking import Asked, asks_for_overview
from reverie.overview.compose import overview
from reverie.overview.records import Line, Overview, Section, Subject

__all__ = ["Asked", "Line", "Overview", "Section", "Subject", "asks_for_overview", "overview"]
