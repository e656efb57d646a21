"""Notices: the owner's list, a day's briefing lines, and the owner's word on one."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from functools import cache

from reverie import validation
from reverie.errors import InvalidInput, NotFound, TooLarge
from reverie.life import Life, ReadEntry
from reverie.notices.candidates import Candidate, Weight
from reverie.notices.choosing import listed, worth_telling
from reverie.records import Notice, Occasion
from reverie.retrying import retried
from reverie.scope import Scope
from reverie.store import audit, entries
from reverie.stored import CorrectionKind
from reverie.text import Span
from reverie.times import When, moment, zone_named
from reverie.views.current import can_embed, cells_under, life_of
from reverie.views.recalling import in_life, recall
from reverie.writing.correcting import Amendment, correct

STATES = ("open", "done", "dismissed")

_FILTERS = (*STATES, "snoozed")
_OWNERS_WORDS: tuple[CorrectionKind, ...] = ("open", "done", "dismissed", "snoozed")
_SEARCHED = 5
_RESTED_AFTER, _RESTED_WITHIN = 2, timedelta(15)  # days on which an entry went into a briefing
_NO_SUCH_NOTICE = "There is no notice with that id. Its words may have been changed or erased."


def notices(scope: Scope, when: When | None, state: str, include_private: bool) -> list[Notice]:
    if state not in _FILTERS:
        raise InvalidInput(f"state must be one of: {', '.join(_FILTERS)}.")

    def composed() -> list[Notice]:
        life = embedded_life(scope, include_private)
        return records(scope, [line for line in listed(life, day_in(life, when)) if _state(line) == state])

    return retried(composed)


def noticed(scope: Scope, agenda: Sequence[Occasion], when: When | None, zone: str | None) -> list[Notice]:
    if len(agenda) > validation.MAX_PAGE:
        raise TooLarge(f"The agenda has {len(agenda):,} items; the limit is {validation.MAX_PAGE:,}.")

    def composed() -> list[Notice]:
        life = embedded_life(scope, include_private=False)
        day, place = day_in(life, when, zone), zone_named(zone or life.zone)
        end = moment(day, place, end_of_day=True)

        @cache
        def search(text: str) -> list[tuple[ReadEntry, Span]]:
            query = text[: validation.MAX_QUERY_CHARS]
            hits = recall(scope, query, _SEARCHED, now=end, until=end, include_private=False, briefing=True)
            return [(entry, span) for entry, span, hit in in_life(life, hits) if hit.confident]

        morning = datetime.combine(day, time.min, place)
        with scope.reading() as ledger:
            sent = audit.days_sent(ledger, "briefing", morning - _RESTED_WITHIN, morning)
        rested = {entry_id for entry_id, days in sent.items() if days >= _RESTED_AFTER}
        return records(scope, worth_telling(life, day, agenda, search, rested), agenda)

    return retried(composed)


def correct_notice(scope: Scope, notice_id: str, state: str | None, snoozed_until: When | None) -> Notice:
    if state not in (None, *STATES):
        raise InvalidInput(f"state must be one of: {', '.join(STATES)}.")

    def corrected() -> Notice:
        life = life_of(scope)
        today, (entry, sentence) = day_in(life, None), _placed(scope, life, notice_id)
        if snoozed_until is not None:
            if state not in (None, "open"):
                raise InvalidInput("Only an open notice can be snoozed. Give state or snoozed_until.")
            until = moment(snoozed_until, zone_named(life.zone), field="snoozed_until").date()
            correct(scope, [Amendment(entry.stored, sentence, _OWNERS_WORDS, [("snoozed", until.isoformat())])])
        elif state is not None:
            word = next(one for one in _OWNERS_WORDS if one == state)
            new = [(word, today.isoformat() if word == "done" else "")]
            correct(scope, [Amendment(entry.stored, sentence, _OWNERS_WORDS, new)])
        life = life_of(scope)
        entry, sentence = _placed(scope, life, notice_id)
        own = (line for line in listed(life, today) if line.entry is entry and line.anchor.overlaps(sentence))
        line = Candidate.at(entry, sentence, "subject", "", Weight.LISTED, today)
        return records(scope, [next(own, line)])[0]

    return retried(corrected)


def embedded_life(scope: Scope, include_private: bool) -> Life:
    """Links go by vectors too, so those that are still to come are made first, if the model is at hand."""
    life = life_of(scope, include_private=include_private)
    if any(entry.awaits_a_vector for entry in life.entries) and can_embed(scope):
        return life_of(scope, include_private=include_private, embed=True)
    return life


def day_in(life: Life, when: When | None, zone: str | None = None) -> date:
    place = zone_named(zone or life.zone)
    return (datetime.now(place) if when is None else moment(when, place, field="date")).date()


def records(scope: Scope, lines: Sequence[Candidate], agenda: Sequence[Occasion] = ()) -> list[Notice]:
    """A notice's id is those of its entry and of its sentence's first cell, so it outlives an edit elsewhere."""
    cells = cells_under(scope, [(line.entry.stored, span) for line in lines for span in (line.span, line.anchor)])
    return [
        Notice(
            id=f"{line.entry.id}-{anchored[0]}",
            kind=line.kind,
            reason=_reason(line),
            due=line.due,
            state="open" if _state(line) == "snoozed" else _state(line),
            text=line.span.of(line.entry.text),
            occurred_at=line.entry.stored.occurred_at,
            entry_id=line.entry.id,
            source_id=line.entry.stored.source_id,
            cell_ids=shown,
            private=line.entry.stored.private,
            author=line.entry.stored.author,
            snoozed_until=_snoozed_until(line),
            item_id=None if line.occasion is None else agenda[line.occasion].id,
            also_for=tuple(id for at in line.also_for if (id := agenda[at].id) is not None),
        )
        for line, shown, anchored in zip(lines, cells[::2], cells[1::2], strict=True)
    ]


def _placed(scope: Scope, life: Life, notice_id: str) -> tuple[ReadEntry, Span]:
    entry_id, _, cell_id = str(notice_id).partition("-")
    if entry_id not in life.positions:
        raise NotFound(_NO_SUCH_NOTICE)
    entry = life.entries[life.positions[entry_id]]
    with scope.reading() as ledger:
        cells = entries.cells_of(ledger, [entry_id])[entry_id]
    for cell in (span for span, id in cells.items() if id == cell_id):
        for sentence in entry.sentences_over(cell):
            return entry, sentence
    raise NotFound(_NO_SUCH_NOTICE)


def _state(line: Candidate) -> str:
    return line.status.owners_word or ("open" if line.status.is_open else "done")


def _reason(line: Candidate) -> str:
    ending = line.status.ending
    if line.status.is_open or ending is None:
        return line.reason
    return f"your entry of {ending.entry.day.day} {ending.entry.day:%B} seems to settle or change this"


def _snoozed_until(line: Candidate) -> date | None:
    snoozes = (one for one in line.entry.corrections if one.kind == "snoozed" and line.anchor.overlaps(Span(*one[:2])))
    return next((date.fromisoformat(one.value) for one in snoozes), None) if _state(line) == "snoozed" else None
