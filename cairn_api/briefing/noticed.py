"""The "What Cairn has noticed" block: what memory holds about each item of the day."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import groupby, zip_longest

from cairn_api.briefing.agenda import Day, Topic
from cairn_api.briefing.quoting import one_line, quote, token_estimate
from reverie import Memory
from reverie.errors import NotFound
from reverie.records import Hit

HEADING = "What Cairn has noticed"
DEFAULT_BUDGET = 1_500

_LINES_AN_ITEM = 4
_LINE_CHARS = 360


@dataclass(frozen=True, slots=True)
class Source:
    """The person's words as a model gets them, under the `number` that it cites them by."""

    number: int
    text: str
    occurred_at: datetime
    author: str | None
    entry_id: str
    source_id: str
    cell_ids: tuple[str, ...]
    about: str

    @classmethod
    def of(cls, hit: Hit, about: str, number: int = 0) -> "Source":
        return cls(number, hit.text, hit.occurred_at, hit.author, hit.entry_id, hit.source_id, hit.cell_ids, about)

    def as_line(self) -> str:
        author = f" ({quote(self.author)})" if self.author else ""
        return f"[{self.number}] {self.occurred_at.date().isoformat()}{author}: {quote(self.text)}"


def notice(memory: Memory, day: Day, budget: int) -> list[Source]:
    """Each item gets its best line before any gets a second, and no words stand twice."""
    topics = day.topics()
    offers = [[(topic, hit) for hit in _confident_hits(memory, topic, day.end)] for topic in topics]
    chosen: dict[str, list[Source]] = {topic.title: [] for topic in topics}
    seen: set[str] = set()
    left = budget - token_estimate(HEADING)
    for topic, hit in (offer for rank in zip_longest(*offers) for offer in rank if offer):
        lines = chosen[topic.title]
        if hit.entry_id in seen or len(lines) == _LINES_AN_ITEM:
            continue
        source = Source.of(_narrowed(memory, hit, topic), topic.title)
        words = one_line(source.text).casefold()
        cost = token_estimate(source.as_line()) + (0 if lines else token_estimate(_about(topic.title)))
        if words not in seen and cost <= left:
            lines.append(source)
            seen |= {hit.entry_id, words}
            left -= cost
    grouped = (one for lines in chosen.values() for one in sorted(lines, key=lambda one: one.occurred_at, reverse=True))
    return [replace(source, number=number) for number, source in enumerate(grouped, 1)]


def block(sources: Sequence[Source]) -> str:
    groups = [
        "\n".join([_about(about), *(source.as_line() for source in lines)])
        for about, lines in groupby(sources, key=lambda source: source.about)
    ]
    return "\n\n".join([HEADING, *groups]) if groups else ""


def _about(title: str) -> str:
    return f"About “{quote(title)}”:"


def _confident_hits(memory: Memory, topic: Topic, end: datetime) -> list[Hit]:
    found = [
        [hit for hit in memory.recall(query, now=end, until=end, include_private=False, briefing=True) if hit.confident]
        for query in topic.queries
    ]
    return [hit for rank in zip_longest(*found) for hit in rank if hit]


def _narrowed(memory: Memory, hit: Hit, topic: Topic) -> Hit:
    """Of a long passage, the cells around the topic's words: less to read, and less that leaves."""
    if len(hit.text) <= _LINE_CHARS:
        return hit
    try:
        entry = memory.entry(hit.entry_id)
    except NotFound:  # erased just now, which the disclosure will notice
        return hit
    start = entry.text.find(hit.text)
    cells = [cell for cell in entry.cells if start >= 0 and start <= cell.start and cell.end <= start + len(hit.text)]
    wanted = _words(" ".join(topic.queries))
    shared = [wanted & _words(cell.template) for cell in cells]
    spread = Counter(word for words in shared for word in words)
    if not spread:  # it was found by meaning, which has no one place
        return hit
    weights = [sum((2 if word.istitle() else 1) / spread[word] ** 0.5 for word in words) for words in shared]
    first = last = weights.index(max(weights))
    for _ in cells:
        if last + 1 < len(cells) and cells[last + 1].end - cells[first].start <= _LINE_CHARS:
            last += 1
        if first > 0 and cells[last].end - cells[first - 1].start <= _LINE_CHARS:
            first -= 1
    cell_ids = tuple(dict.fromkeys(cell.id for cell in cells[first : last + 1]))
    return replace(hit, text=entry.text[cells[first].start : cells[last].end], cell_ids=cell_ids)


def _words(text: str) -> set[str]:
    return {word for word in re.findall(r"\w{3,}", text) if len(word) > 4 or not word.islower()}
