"""The "What Cairn has noticed" block: the day's notices, numbered and within a budget."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import groupby
from typing import TYPE_CHECKING

from cairn_api.briefing.agenda import Day
from cairn_api.briefing.items import LeftOut, MailItem
from cairn_api.briefing.quoting import one_line, quote, token_estimate
from reverie.records import Hit, Notice, Occasion

if TYPE_CHECKING:  # the client imports this module for its records, and does without NumPy
    from reverie import Memory

HEADING = "What Cairn has noticed"
DEFAULT_BUDGET = 1_500

_GROUPS = {"due": "Due today", "coming": "Coming up", "open": "Still open", "pattern": "Patterns"}
_TITLE_CHARS = 200
_DETAIL_CHARS = 300


@dataclass(frozen=True, slots=True)
class Source:
    """The person's words as a model gets them, under the `number` that it cites them by.

    `about` is the question, the title of an event or a mail, or nothing for a line that concerns the day as a whole.
    `also_about` has the titles of the events and mails that got no line because theirs is this one.
    """

    number: int
    text: str
    occurred_at: datetime
    author: str | None
    entry_id: str
    source_id: str
    cell_ids: tuple[str, ...]
    about: str
    kind: str | None = None
    reason: str | None = None
    notice_id: str | None = None
    item_id: str | None = None
    also_about: tuple[str, ...] = ()

    @classmethod
    def of(cls, hit: Hit | Notice, about: str, number: int = 0) -> "Source":
        return cls(number, hit.text, hit.occurred_at, hit.author, hit.entry_id, hit.source_id, hit.cell_ids, about)

    def as_line(self) -> str:
        author = f" ({quote(self.author)})" if self.author else ""
        why = f" | {self.kind}: {quote(self.reason)}" if self.reason else ""
        return f"[{self.number}] {self.occurred_at.date().isoformat()}{author}: {quote(self.text)}{why}"


def notice(memory: "Memory", day: Day, budget: int) -> tuple[list[Source], list[LeftOut]]:
    """The lines that fit, the most important first to be chosen, and a word on each item that lost one."""
    items = _occasions(day)
    agenda = [replace(occasion, id=str(at)) for at, occasion in enumerate(items)]
    groups: dict[str, list[Source]] = {f"{heading}:": [] for heading in _GROUPS.values()}
    groups |= {_about(occasion.title): [] for occasion in items}
    left_out, left = [], budget - token_estimate(HEADING)
    for found in memory.noticed(agenda, date=day.date, timezone=day.zone.key):
        item = items[int(found.item_id)] if found.item_id else Occasion("")
        details = {"kind": found.kind, "reason": found.reason, "notice_id": found.id, "item_id": item.id}
        others = [items[int(at)] for at in found.also_for]
        titles = tuple(other.title for other in others)
        source = replace(Source.of(found, item.title), also_about=titles, **details)  # type: ignore[arg-type]
        lines = groups[_heading(source)]
        cost = token_estimate(source.as_line()) + (0 if lines else token_estimate(_heading(source)))
        if cost <= left:
            lines.append(source)
            left -= cost
        else:
            for one in (item, *others):
                what = f"A line about “{one.title}”" if one.title else f"A line under “{_GROUPS[found.kind]}”"
                left_out.append(LeftOut(what, "It was left out for length.", one.id, one.title))
    chosen = (source for lines in groups.values() for source in lines)
    return [replace(source, number=number) for number, source in enumerate(chosen, 1)], list(dict.fromkeys(left_out))


def block(sources: Sequence[Source]) -> str:
    groups = ["\n".join([heading, *map(Source.as_line, lines)]) for heading, lines in groupby(sources, key=_heading)]
    return "\n\n".join([HEADING, *groups]) if groups else ""


def mail_items(day: Day) -> list[MailItem]:
    return [
        MailItem(
            _title(one.subject),
            one_line(one.sender, _TITLE_CHARS),
            one.sent_at and one.sent_at.astimezone(day.zone),
            one.id,
        )
        for one in day.mails
    ]


def _occasions(day: Day) -> list[Occasion]:
    """A private event is sent as busy time, so it brings no lines, which would give it away."""
    events = [
        Occasion(_title(one.title), one.attendees, _details(one.location, one.description), one.id)
        for one in day.events
        if not one.private
    ]
    mails = [
        Occasion(_title(one.subject), [one.sender] * bool(one.sender), _details(one.body), one.id) for one in day.mails
    ]
    return events + mails


def _title(title: str) -> str:
    return one_line(title, _TITLE_CHARS) or "(no title)"


def _details(*details: str) -> str:
    return one_line(", ".join(filter(None, details)), _DETAIL_CHARS)


def _heading(source: Source) -> str:
    return _about(source.about) if source.about else f"{_GROUPS[source.kind or 'open']}:"


def _about(title: str) -> str:
    return f"About “{quote(title)}”:"
