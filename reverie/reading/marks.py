"""Marks: spans of an entry with a kind and a value. A mark points at words and copies none."""

from collections.abc import Iterable
from enum import IntEnum, auto
from struct import Struct
from typing import NamedTuple

from reverie.text import Span


class Kind(IntEnum):
    """The numbers are stored, so a change here raises `ANALYSIS_VERSION`."""

    SENTENCE = auto()  # flags: Mood
    HEADING = auto()  # other: what stands under it
    QUOTATION = auto()
    NAME = auto()  # flags: Sign
    RELATION = auto()  # "my wife", "Mum"
    ROLE = auto()  # a name; other: the word for what they are to the writer; flags: Tie
    ALIAS = auto()  # a name; other: another name for it
    DATE = auto()  # first, last: its days as ordinals; flags: Timing
    IDENTIFIER = auto()  # flags: the place of its shape in SHAPES
    AMOUNT = auto()  # of money; first: how much, in whole units
    # Statements, each at the words that give it away.
    PROMISE = auto()
    TODO = auto()
    RAISE = auto()
    LOAN = auto()
    AWAITED = auto()
    DONE = auto()
    CANCELLED = auto()
    MOVED = auto()
    PENDING = auto()  # "still", "not yet"
    CHANGE = auto()
    STANDING = auto()
    # What the writer says of themselves.
    IDENTITY = auto()
    HOME = auto()
    WORK = auto()
    TASTE = auto()
    HEALTH = auto()
    HABIT = auto()
    ACTIVITY = auto()  # one run, or one migraine
    INTENT = auto()  # a sentence; flags: an Intent; first: how likely that is, in per cent


class Intent(IntEnum):
    """What a sentence does to a matter: opens one of these or says that it is still open, or ends one."""

    NONE = 0
    PROMISED = 1
    TODO = 2
    RAISE = 3
    LENT = 4
    BORROWED = 5
    AWAITED = 6
    CLOSED = 7
    RETURNED = 8  # closes a loan
    OFF = 9
    MOVED = 10


class Mood(IntEnum):
    """How a sentence is meant. Like those below, these are bits of a mark's flags."""

    PAST = 1
    AHEAD = 2
    ASKS = 4
    NEGATED = 8
    UNREAL = 16
    OWN = 32  # the writer is in it, or nobody is


class Sign(IntEnum):
    """What a name's place says of it."""

    UNPROVEN = 1  # its capital proves nothing, or it has none
    LOWER_CASE = 2
    PERSON = 4  # only a person could stand here
    PERSONAL = 8  # a person often does
    PLACE = 16
    THING = 32
    WRITER = 64  # "I'm Ama"


class Tie(IntEnum):
    BY_COMMA = 1  # which may also be a list
    APART = 2  # "my wife and Deb": these are two people
    WEDDED = 4  # the other span is "married"


class Timing(IntEnum):
    YEARLY = 1
    WEEKLY = 2
    DEADLINE = 4
    DAY_FIRST = 8
    MONTH_FIRST = 16
    AMBIGUOUS = 32  # the other order is marked too, and the person's habit chooses
    ROUGH = 64  # "next week" names no day
    VOID = 128  # "not the 14th"


SHAPES = ("email", "link", "account", "phone", "code")


class Mark(NamedTuple):
    kind: int
    start: int
    end: int
    flags: int = 0
    first: int = 0
    last: int = 0

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def other(self) -> Span:
        return Span(self.first, self.last)

    def of(self, text: str) -> str:
        return text[self.start : self.end]


_PACKED = Struct("<BIIBII")


def pack(marks: Iterable[Mark]) -> bytes:
    return b"".join(_PACKED.pack(*mark) for mark in marks)


def unpack(packed: bytes, kind: Kind) -> list[Mark]:
    """Those of one kind. The others are passed over unread."""
    kinds = enumerate(kinds_in(packed))
    return [Mark._make(_PACKED.unpack_from(packed, at * _PACKED.size)) for at, own in kinds if own == kind]


def kinds_in(packed: bytes) -> bytes:
    """The kind of each mark, without unpacking any."""
    return packed[:: _PACKED.size]
