"""What a memory takes and gives. Import them from here: the modules below may change."""

from reverie.records.accounts import Checkpoint, Event, Receipt, Settings
from reverie.records.answers import Embedder, Findings, Hit, Tally
from reverie.records.entries import Cell, Draft, Entry, Item, Month, Occurrence, Page, Written
from reverie.records.imports import Change, Found, Progress, Remark, Report, Skip
from reverie.records.life import Notice, Occasion, Person
from reverie.records.topics import Line, Match, Overview, Preview, Section, Subject
from reverie.times import When

Mark = Checkpoint
"""Its name in `Memory.mark`."""

__all__ = [
    "Cell",
    "Change",
    "Checkpoint",
    "Draft",
    "Embedder",
    "Entry",
    "Event",
    "Findings",
    "Found",
    "Hit",
    "Item",
    "Line",
    "Mark",
    "Match",
    "Month",
    "Notice",
    "Occasion",
    "Occurrence",
    "Overview",
    "Page",
    "Person",
    "Preview",
    "Progress",
    "Receipt",
    "Remark",
    "Report",
    "Section",
    "Settings",
    "Skip",
    "Subject",
    "Tally",
    "When",
    "Written",
]
