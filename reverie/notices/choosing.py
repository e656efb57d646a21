"""One ranking across the kinds: what a day's briefing tells, and what the owner's list holds."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from datetime import date

from reverie.life import Life
from reverie.notices.calendar import due_and_coming, open_matters
from reverie.notices.candidates import Candidate, Weight
from reverie.notices.occasions import Search, for_occasion
from reverie.notices.patterns import patterns
from reverie.records import Occasion
from reverie.text.words import words

_MOST = {Weight.DUE: 8, Weight.COMING: 3, Weight.REMINDER: 1, Weight.PATTERN: 1}
_AN_OCCASION = 4
_SEQUELS_TURN = 2


def worth_telling(
    life: Life, day: date, agenda: Sequence[Occasion], search: Search, often_told: Collection[str] = ()
) -> list[Candidate]:
    """The most important first. The entries in `often_told` are rested, unless something in them is due."""
    dated = [line for line in due_and_coming(life, day, listing=False) if line.status.is_open]
    due = [line for line in dated if line.kind == "due"]
    wanted = [for_occasion(occasion, life, day, due, search) for occasion in agenda]
    lines = [replace(line, occasion=at) for at, own in enumerate(wanted) for line in own]
    lines += [*dated, *open_matters(life, day, listing=False), *patterns(life, day, listing=False)]
    fresh = (line for line in lines if line.kind in ("due", "coming") or line.entry.id not in often_told)
    told: list[tuple[tuple[int, int], Candidate]] = []
    counts: Counter[tuple[str, int | None]] = Counter()
    for line in _distinct(line for line in fresh if line.status.is_open):
        is_alone = line.occasion is None
        key, most = (
            (("weight", line.weight), _MOST.get(line.weight, 1)) if is_alone else (("at", line.occasion), _AN_OCCASION)
        )
        counts[key] += 1
        if counts[key] <= most:
            # Each occasion gets its best line before any gets a second.
            turn = 0 if line.weight is Weight.DUE else counts[key]
            told += [((turn if not is_alone or turn == 0 else turn + 1, line.weight), one) for one in line.with_doubt()]
            if line.sequel and line.sequel.entry.id not in often_told:
                told.append(((_SEQUELS_TURN, line.sequel.weight), replace(line.sequel, occasion=line.occasion)))
    return _shared(_distinct((line for _, line in sorted(told, key=lambda each: each[0])), in_order=True), wanted)


def listed(life: Life, day: date) -> list[Candidate]:
    """All that is due, coming or open, in any state, and the patterns of the past week."""
    lines = [*due_and_coming(life, day, listing=True), *open_matters(life, day, listing=True)]
    return _distinct([*lines, *patterns(life, day, listing=True)], in_order=True, by_anchor=True)


def _shared(told: list[Candidate], wanted: list[list[Candidate]]) -> list[Candidate]:
    """`wanted` holds each occasion's lines, of which some are told under another occasion."""
    served = {line.occasion for line in told}
    unserved = [(at, own) for at, own in enumerate(wanted) if at not in served]
    return [replace(line, also_for=tuple(at for at, own in unserved if any(map(line.shows, own)))) for line in told]


def _distinct(lines: Iterable[Candidate], *, in_order: bool = False, by_anchor: bool = False) -> list[Candidate]:
    """No words stand twice. Of two lines that have the same, the weightier stays."""
    kept: list[Candidate] = []
    seen: set[str] = set()
    for line in lines if in_order else sorted(lines, key=lambda line: line.weight):
        said = " ".join(words((line.anchor if by_anchor else line.span).of(line.entry.text)))
        is_shown = not by_anchor and any(one.shows(line) for one in kept)
        if said not in seen and not is_shown:
            seen.add(said)
            kept.append(line)
    return kept
