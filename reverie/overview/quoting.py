"""Choosing the mentions worth quoting, and cutting a readable line around each."""

import re
from collections.abc import Iterable, Sequence

from reverie.life import Journal, Mention
from reverie.life.names import spread
from reverie.text import Span

LINES = 3
LONGEST_LINE = 220
CONSIDERED = 15  # mentions, spread over time, from which the lines are chosen
_LEAD = 80  # characters kept before the mention, where a sentence must be cut
_CLAUSE_BREAK = re.compile(r"[;:,—–，；、]\s*")
_SAYS_SOMETHING = re.compile(r"(?:,? who)? (?:is|was|has|had|died|got|became|\w+ed)\b")


def telling(
    mentions: Sequence[Mention], journal: Journal, lead: Mention | None = None, most: int = LINES
) -> list[Mention]:
    """One mention from each stretch of time, oldest first. `lead`, such as an introduction, is always among them."""
    by_sentence = {
        (each.position, line_around(each, journal)): each
        for each in spread(sorted(mentions), max(CONSIDERED, 2 * most))
    }
    if lead:
        by_sentence.pop((lead.position, line_around(lead, journal)), None)
    others, room = list(by_sentence.values()), most - bool(lead)
    if len(others) > room:
        eras = (others[step * len(others) // room : (step + 1) * len(others) // room] for step in range(room))
        others = [max(reversed(era), key=lambda mention: _worth(mention, journal)) for era in eras]
    return sorted([lead, *others] if lead else others)


def latest(mentions: Iterable[Mention], journal: Journal, most: int) -> list[Mention]:
    """The newest mentions, newest first, one to a sentence."""
    by_sentence: dict[tuple[int, Span], Mention] = {}
    for mention in sorted(mentions, key=lambda mention: (-mention.position, mention.span)):
        if len(by_sentence) < most:
            by_sentence.setdefault((mention.position, line_around(mention, journal)), mention)
    return list(by_sentence.values())


def line_around(mention: Mention, journal: Journal) -> Span:
    """The sentence that holds the mention or, if that is too long to take in, its nearest clauses."""
    text, span = journal.entries[mention.position].text, mention.span
    over = journal.entries[mention.position].sentences_over(span) or [span]
    start, end = over[0].start, over[-1].end
    if end - start <= LONGEST_LINE:
        return Span(start, end)
    if span.start - start > _LEAD:
        breaks = [pause.end() for pause in _CLAUSE_BREAK.finditer(text, span.start - _LEAD, span.start)]
        strong = [offset for offset in breaks if ";" in text[offset - 2 : offset]]
        start = (strong[-1:] or breaks or [text.find(" ", span.start - _LEAD, span.start) + 1 or span.start])[0]
    limit = start + LONGEST_LINE
    if end > limit:
        reached = min(span.end, limit - _LEAD)
        breaks = [pause.start() for pause in _CLAUSE_BREAK.finditer(text, reached, limit)]
        strong = [offset for offset in breaks if text[offset] == ";" and offset - start > _LEAD]
        space = text.rfind(" ", reached, limit)
        end = (strong[:1] or breaks or [space if space > 0 else limit])[-1]
    return Span(start, end)


def _worth(mention: Mention, journal: Journal) -> int:
    """A whole sentence reads better than a piece of one, and one that says something of its subject better still."""
    line = line_around(mention, journal)
    is_whole = line in journal.entries[mention.position].sentences_over(line)
    says_something = _SAYS_SOMETHING.match(journal.entries[mention.position].text, mention.span.end) is not None
    return 2 * is_whole + 2 * says_something + (line.end - line.start > 40)
