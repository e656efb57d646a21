"""What ties two passages to one subject, beyond the words of the question: a later entry seldom repeats those."""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from reverie.answers.candidates import Candidate, endings
from reverie.answers.inquiry import Inquiry
from reverie.answers.matching import Matches
from reverie.answers.wording import Array, rarity
from reverie.life import Life, ReadEntry
from reverie.life.names import name_of
from reverie.text import Span
from reverie.text.lexicon import lexicon
from reverie.text.words import content_terms, words

_FOLLOWED = 10  # passages, whose threads are followed to their ends
_VAGUE = 3  # days. A longer stretch, such as "next week", points at no one entry.


class Named(NamedTuple):
    is_person: bool
    entries: Sequence[ReadEntry]


def ties(inquiry: Inquiry, found: list[Candidate], matches: Matches, life: Life) -> dict[str, Array]:
    """By the kind of tie, a square of strengths up to 1. Nothing is tied to itself."""
    asked, others = content_terms(f"{inquiry.text} {inquiry.renamed}"), 1 - np.eye(len(found))
    stored = (one.entry.vector_at(one.span) for one in found)
    vectors = np.array([np.zeros_like(matches.vectors[0]) if vector is None else vector for vector in stored], float)
    alike = vectors @ vectors.T
    named = (names_in(one.entry, one.span, inquiry, life) for one in found)
    names = _rarest_shared([{key: len(name.entries) for key, name in own.items()} for own in named])
    shared = _rarest_shared([{one: len(life.by_term[one]) for one in own.terms - asked} for own in found])
    every = sorted({one for own in found for one in own.terms} - asked)
    held = np.array([[one in own.terms for one in every] for own in found]) * [rarity(one, life) for one in every]
    squares = {"meaning": alike, "name": names, "word": shared * np.clip(2 * alike, 0, 1), "day": _days(found, life)}
    squares["wording"] = np.tanh(held @ held.T)
    squares["subject"] = matches.vectors @ matches.vectors.T
    squares["ending"] = _endings(found, np.argsort(-matches.overall)[:_FOLLOWED].tolist(), inquiry, life)
    return {tie: square * others for tie, square in squares.items()}


def names_in(entry: ReadEntry, span: Span, inquiry: Inquiry, life: Life) -> dict[str, Named]:
    """The people and the other names in `span` that the question does not give itself."""
    given = {person for subject in inquiry.subjects if not subject.is_role for person in subject.people}
    meant = (one for mark, people in life.people.in_entry(entry) if mark.span.overlaps(span) for one in people)
    found = {one.key: Named(True, one.entries) for one in meant if one not in given and one.entries}
    asked = set(words(inquiry.text))
    for key, marks in entry.names.items():
        if any(mark.span.overlaps(span) for mark in marks) and not life.people.called(key):
            name = name_of(life, key)
            if (name.proven or key not in lexicon()) and not asked.issuperset(key.split()):
                found[key] = Named(False, name.entries)
    return found


def _rarest_shared(counts: Sequence[Mapping[Hashable, int]]) -> Array:
    """Each mapping says how many entries have each key. A key that only these two have ties them fully."""
    holders: dict[Hashable, list[int]] = {}
    for at, own in enumerate(counts):
        for key in own:
            holders.setdefault(key, []).append(at)
    square = np.zeros((len(counts), len(counts)))
    for key, places in holders.items():
        if len(places) > 1:
            pairs = np.ix_(places, places)
            square[pairs] = np.maximum(square[pairs], max(counts[places[0]][key] - 1, 1) ** -0.5)
    return square


def _days(found: list[Candidate], life: Life) -> Array:
    """Whether the row was written on a day that the column looks ahead to, or on the next."""
    days = np.array([one.entry.day.toordinal() for one in found])
    square = np.zeros((len(found), len(found)))
    for at, one in enumerate(found):
        for mark in life.dates(one.entry, one.span):
            if mark.first > days[at] and mark.last - mark.first < _VAGUE:
                square[(mark.first <= days) & (days <= mark.last + 1), at] = 1
    return square


def _endings(found: list[Candidate], followed: list[int], inquiry: Inquiry, life: Life) -> Array:
    """The chance that the row ended a plan or a matter of the column's."""
    places = {one.entry: at for at, one in enumerate(found)}
    square = np.zeros((len(found), len(found)))
    for at in followed:
        for chance, link in endings(found[at].entry, found[at].span, inquiry, life):
            if link.entry in places:
                square[places[link.entry], at] = max(square[places[link.entry], at], chance)
    return square
