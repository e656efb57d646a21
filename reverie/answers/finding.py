"""The answer to a question, by its kind: one passage with those that it replaced, a count, or a list."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from reverie.answers import matters, odds
from reverie.answers.candidates import RECALLED, Candidate, Recalled, Search, around, candidates
from reverie.answers.evidence import Evidence
from reverie.answers.inquiry import Inquiry
from reverie.answers.wording import Wording
from reverie.life import Life, ReadEntry
from reverie.life.matters import Thread
from reverie.life.threads import owners_word
from reverie.reading.activities import activity_of
from reverie.records import Tally
from reverie.text import Span
from reverie.text.lexicon import lexicon

SHOWN = 20

_EVEN = 0.5
_HISTORY = 5
_A_RIVAL = 0.1  # of the best one's chance, from which a passage with all the question's words tells of a time too
_ENDED = 0.9  # the chance of an ending, from which nothing else keeps a matter on the list
_BROUGHT_UP = 0.5  # the chance from which a later entry follows the list, for the matter that it adds to
_LONG_SERIES = 15  # sightings. Fewer are weighed one by one, which also finds those that are worded otherwise.
_SAID_AGAIN = 0.8  # the cosine from which two passages say the same, and do not compete
_LEFT_TO_RECALL = {"identifier", "speaker"}


class Weighed(NamedTuple):
    entry: ReadEntry
    span: Span
    score: float
    confident: bool
    why: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Outcome:
    """`records.Findings`, before its passages have their cells."""

    hits: list[Weighed]
    history: list[Weighed] = field(default_factory=list)
    tally: Tally | None = None


def find(inquiry: Inquiry, life: Life, search: Search, models: odds.Models) -> Outcome:
    recalled = search.recall(inquiry.text, RECALLED)
    nearest = [Weighed(entry, span, hit.score, False, hit.why) for entry, span, hit in recalled]
    if inquiry.kind == "open":
        return Outcome(_filled(_open(inquiry, life, models), nearest))
    if times := _long_series(inquiry, life):
        return _of_series(times, inquiry, nearest)
    if evidence := evidence_for(inquiry, recalled, life, search):
        return _counted(evidence, life, models) if inquiry.kind == "count" else _chosen(evidence, models)
    if inquiry.is_about_times:
        return Outcome(nearest[:SHOWN])
    return Outcome([Weighed(entry, span, hit.score, hit.confident, hit.why) for entry, span, hit in recalled[:SHOWN]])


def evidence_for(inquiry: Inquiry, recalled: Recalled, life: Life, search: Search) -> Evidence | None:
    """None where recall knows better: for a few words, an identifier, or what a speaker in a conversation said."""
    is_exact = any(_LEFT_TO_RECALL.intersection(hit.why) for *_, hit in recalled[:1])
    if inquiry.kind == "lookup" or (is_exact and not inquiry.is_about_times):
        return None
    wording = Wording(inquiry, life)
    if inquiry.is_about_times and wording.names_a_strange_pastime:  # by meaning, one sport passes for another
        return None
    found = candidates(inquiry, recalled, wording, life, search)
    return Evidence(inquiry, wording, found, life, search) if found else None


def _chosen(evidence: Evidence, models: odds.Models) -> Outcome:
    found, bars, kind = evidence.candidates, models(odds.BARS), evidence.inquiry.kind
    chance, on_subject = odds.answering(evidence, models), odds.on_the_subject(evidence, models)
    best = int(chance.argmax())
    same = [best, *np.flatnonzero((evidence.ties["meaning"][best] >= _SAID_AGAIN) & ~evidence.is_ruled_out).tolist()]
    is_sure = chance[same].sum() >= bars["answer"]
    if kind in ("last", "first"):
        is_rival = evidence.is_plain & (chance >= _A_RIVAL * chance[best])
        same += np.flatnonzero(is_rival | evidence.plainly_happened()).tolist()
        outermost = min(same) if kind == "first" else max(same)
        chance[[best, outermost]], best = chance[[outermost, best]], outermost
    sure = {best} if is_sure else set()
    if is_sure and kind == "fact":
        sure |= set(np.flatnonzero(chance >= bars["answer"]).tolist())
    earlier = reversed(range(best if is_sure and kind in ("state", "last") else 0))
    history = [at for at in earlier if on_subject[at] >= bars["history"]][:_HISTORY]
    order = sorted(range(len(found)), key=lambda at: (at != best, -chance[at]))[:SHOWN]
    hits = [_weighed(found[at], chance[at], at in sure) for at in order]
    if history:
        hits[0] = hits[0]._replace(why=tuple(dict.fromkeys((*hits[0].why, "newer"))))
    return Outcome(hits, [_weighed(found[at], chance[at], False) for at in history])


def _counted(evidence: Evidence, life: Life, models: odds.Models) -> Outcome:
    found, inquiry = evidence.candidates, evidence.inquiry
    chance = odds.counting(evidence, models)
    ever_happened = odds.answering(evidence, models).sum() >= _EVEN
    is_counted = ((chance >= models(odds.BARS)["count"]) & ever_happened) | evidence.plainly_happened()
    if not is_counted.any():  # The models look for what stands out, and among many like entries nothing does.
        is_counted = evidence.is_plain & (evidence.own["says what is not"] == 0)
    order = np.lexsort((-chance, ~is_counted))[: max(SHOWN, int(is_counted.sum()))].tolist()
    hits = [_weighed(found[at], chance[at], is_counted[at]) for at in order]
    ids = tuple(one.entry.id for one, counted in zip(found, is_counted, strict=True) if counted)
    pools = [set(life.by_term[one]) for one in Wording(inquiry, life).terms if one in life.by_term]
    pools += [{entry for person in who.people for entry in person.entries} for who in inquiry.subjects]
    unweighed = set.intersection(*pools or [set()]).difference(one.entry for one in found)
    is_complete = not any(inquiry.covers(entry.day) for entry in unweighed)
    return Outcome(hits, tally=Tally(len(ids), ids, is_complete) if ids else None)


def _long_series(inquiry: Inquiry, life: Life) -> list[tuple[ReadEntry, Span]]:
    """The times of an activity or an ailment, if the question asks about nothing else and there are many."""
    if not inquiry.is_about_times or inquiry.subjects or len(inquiry.words) != 1:
        return []
    names = {activity_of(inquiry.gist), activity_of(lexicon().base(inquiry.gist)), lexicon().base(inquiry.gist)}
    sightings = next((one.sightings for one in life.series if one.name in names), [])
    times = [(entry, mark.span) for entry, mark in sightings if inquiry.covers(entry.day)]
    return times if len(sightings) >= _LONG_SERIES else []


def _of_series(times: list[tuple[ReadEntry, Span]], inquiry: Inquiry, nearest: list[Weighed]) -> Outcome:
    """Of a long count, the hits are the latest, and the tally names them all."""
    outermost = times[:SHOWN] if inquiry.kind == "first" else times[::-1][:SHOWN]
    hits = [Weighed(entry, around(entry, span), 1.0, True, ("words", "series")) for entry, span in outermost]
    if inquiry.kind == "count":
        return Outcome(_filled(hits, nearest), tally=Tally(len(times), tuple(entry.id for entry, _ in times)))
    others = [one._replace(confident=False) for one in hits[1:]]
    return Outcome([hits[0], *others], others[:_HISTORY] if inquiry.kind == "last" else [])


def _open(inquiry: Inquiry, life: Life, models: odds.Models) -> list[Weighed]:
    """A sure line for each matter, the likeliest first. The entries that add to one, or may have ended it, follow."""
    if not (threads := matters.matters(inquiry, life)):
        return []
    chance = odds.chances(matters.features(threads, inquiry, life), models(odds.MATTERS))
    is_likely = matters.beside_the_likeliest(chance) >= models(odds.BARS)["open"]
    found: list[Weighed] = []
    for at in np.argsort(-chance, kind="stable").tolist():
        thread = threads[at]
        status = life.threads.status(thread, inquiry.today)
        is_plain = status.is_open and matters.is_plainly_meant(thread, inquiry, life)
        is_listed = is_plain or bool(is_likely[at] and status.odds < _ENDED)
        found.append(Weighed(thread.entry, thread.context, float(chance[at]), is_listed, ("matter",)))
        found += _additions(thread, float(chance[at]), inquiry, life) if is_listed else []
        if ending := status.doubt if status.is_open else status.ending:
            found.append(Weighed(ending.entry, ending.span, 0.0, False, ("may have ended a matter",)))
    return sorted(found, key=lambda one: not one.confident)


def _additions(thread: Thread, chance: float, inquiry: Inquiry, life: Life) -> list[Weighed]:
    steps = [
        (again, link)
        for again, link in life.threads.steps(thread, inquiry.today, "adding")
        if again >= _BROUGHT_UP and owners_word(link.entry, link.span, inquiry.today) in (None, "open")
    ]
    balance = matters.latest_balance(thread, (link for _, link in steps))
    return [Weighed(link.entry, link.span, chance * again, link is balance, ("same matter",)) for again, link in steps]


def _filled(hits: list[Weighed], nearest: list[Weighed]) -> list[Weighed]:
    """One hit an entry: all that are confident, and then others up to the usual number."""
    by_entry: dict[ReadEntry, Weighed] = {}
    for one in (*hits, *nearest):
        if one.confident or len(by_entry) < SHOWN:
            by_entry.setdefault(one.entry, one)
    return list(by_entry.values())


def _weighed(candidate: Candidate, chance: float, confident: bool) -> Weighed:
    return Weighed(candidate.entry, candidate.span, float(chance), bool(confident), candidate.why)
