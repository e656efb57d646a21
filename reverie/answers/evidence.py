"""What speaks for each candidate by itself, as named features. Each is an array with a place for each candidate."""

import re
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from reverie.answers.candidates import Candidate, Search
from reverie.answers.inquiry import Inquiry
from reverie.answers.matching import ENOUGH, Matches
from reverie.answers.sorts import sorts_in
from reverie.answers.ties import names_in, ties
from reverie.answers.wording import Array, Wording
from reverie.life import Life
from reverie.reading.cues import Scan
from reverie.reading.marks import Kind, Mood
from reverie.text import Span
from reverie.text.words import IRREGULAR_VERBS, content_terms, words

Features = dict[str, Array]

_PULL = 2.5  # how much more the nearest passages count than the next
_COSINE = 4  # puts cosines on the scale of the other features, since the fit shrinks all weights alike
_SCORE_SCALE = 5  # of recall's scores
# The words that a "skipped" or a "didn't" reaches. "Never ran so fast" denies no run.
_DENIED = re.compile(r"(?! \w+ (?:so|this|that)\b)(?: (?!(?:and|but|so|then)\b)[\w'-]+){1,3}")
_PLANS = (Kind.TODO, Kind.PROMISE, Kind.RAISE, Kind.AWAITED)


class Evidence:
    """One question's candidates, oldest first: what each says for itself, and what ties any two together."""

    def __init__(self, inquiry: Inquiry, wording: Wording, found: list[Candidate], life: Life, search: Search) -> None:
        self.inquiry, self.candidates = inquiry, found
        self._wording, self._life = wording, life
        self._found = np.array([wording.found_in(one.terms) for one in found])
        wordings = list(dict.fromkeys((inquiry.text, inquiry.renamed)))
        matches = Matches(wordings, [one.text for one in found], search.read)
        self.ties = ties(inquiry, found, matches, life)
        best = [self._best_sentence(one) for one in found]
        self.own = self._recalled() | self._matched(matches) | self._words() | self._people() | self._statements(best)
        self.is_literal = (self.own["words in one sentence"] > 0.99) & (self.own["lacks the person"] == 0)
        self.own["says it in so many words"] = self.is_literal * self.own["recall is sure"]
        self.is_ruled_out = np.array([inquiry.is_about_times and self._did_not_happen(one) for one in found])
        self.is_plain: NDArray[np.bool_] = self.is_literal & ~self.is_ruled_out
        if not inquiry.is_about_times:
            self.own |= columns(sorts_in(one, span, inquiry, life) for one, span in zip(found, best, strict=True))

    def doubts(self) -> dict[str, float]:
        """What speaks for there being no answer at all."""
        wording, inquiry = self._wording, self.inquiry
        unknown = 1 - wording.known
        return {
            "none": 1,
            "none, of few": len(self.candidates) ** -0.5,
            "none of the times": inquiry.is_about_times,
            "none of the times, in unknown words": inquiry.is_about_times * wording.share(wording.known < 1),
            f"no {inquiry.wanted}": not inquiry.is_about_times,
            "none, with a focus": wording.is_focus.any(),
            "none, with a person": bool(inquiry.subjects),
            "none, with an unknown focus": unknown[wording.is_focus].max(initial=0),
            "none, with an unknown noun": unknown[~wording.is_verb].max(initial=0),
        }

    def plainly_happened(self) -> NDArray[np.bool_]:
        """Where a sentence has all the question's words, and its activity among them is the writer's and past."""

        def says_so(one: Candidate) -> bool:
            done = (mark.of(one.entry.text).lower() for mark in one.marks(Kind.ACTIVITY))
            past = (word for word in done if word.endswith("ed") or word in IRREGULAR_VERBS)
            return any((self._wording.found_in(content_terms(word)) == 1).any() for word in past)

        return self.is_plain & np.fromiter(map(says_so, self.candidates), np.bool_)

    def _recalled(self) -> Features:
        hits = [one.hit for one in self.candidates]
        known = [hit.score for hit in hits if hit] or [0.0]
        scores = np.array([hit.score if hit else min(known) for hit in hits])
        return {
            "recall's score": np.exp((scores - max(known)) / _SCORE_SCALE),
            "recall's rank": 1 / (1 + (scores > scores[:, None]).sum(axis=1)),
            "recall is sure": np.array([bool(hit and hit.confident) for hit in hits], float),
            "length": np.log([len(one.text) / 100 + 0.2 for one in self.candidates]),
        }

    def _matched(self, matches: Matches) -> Features:
        overall = matches.overall
        behind = _COSINE * (overall - overall.max())
        pull = np.exp(_PULL * behind) / np.exp(_PULL * behind).sum()
        found = {
            "match": _COSINE * (overall - ENOUGH),
            "match above the rest": _COSINE * (overall - overall.mean()),
            "match behind the best": behind,
            "match near the best": np.exp(_PULL * behind),
            "match by pieces": 2 * _COSINE * (matches.by_piece - matches.whole),
            "weakest piece": _COSINE * (matches.weakest_piece - overall),
            "has ended": self.ties["ending"].max(axis=0),
            "ends a matter": self.ties["ending"].max(axis=1),
        }
        for tie, square in self.ties.items():
            found[f"{tie} of the nearest"] = _COSINE * (square @ pull) / (1.05 - pull)
        for tie in ("name", "wording", "word", "day"):
            found[f"pieces lent by a {tie}"] = _COSINE**2 * matches.lent(self.ties[tie])
        found["pieces lent by an ending"] = _COSINE**2 * matches.lent(self.ties["ending"] + self.ties["ending"].T)
        return found

    def _words(self) -> Features:
        wording, found = self._wording, self._found
        share = wording.share(found)

        def lacking(which: Array) -> Array:
            return (1 - found) @ which / max(which.sum(), 1)

        def lent(tie: str) -> Array:
            """An entry that says only "Dr. Lund" is about eyes if another says who he is."""
            theirs = (self.ties[tie][:, :, None] * found).max(axis=1)
            return wording.share(np.maximum(theirs - found, 0))

        return {
            "words": share,
            "words behind the best": share - share.max(),
            "same words": wording.share((found == 1) * 1.0),
            "rarest word": (found * wording.rarity).max(axis=1, initial=0),
            "rarest word lacking": ((1 - found) * wording.rarity * (wording.known == 1)).max(axis=1, initial=0),
            "lacks the focus": lacking(wording.is_focus * 1.0),
            "lacks the other nouns": lacking((~wording.is_verb & ~wording.is_focus) * 1.0),
            "lacks the verb": lacking(wording.is_verb * 1.0),
            **{f"words lent by a {tie}": 2 * lent(tie) for tie in ("name", "day", "ending")},
        }

    def _people(self) -> Features:
        subjects = self.inquiry.subjects
        named = np.array([[who.is_in(one.entry, one.span) for who in subjects] for one in self.candidates], float)
        is_a_post = np.array([who.is_a_post for who in subjects], bool)
        lacks = (1 - named[:, ~is_a_post]).max(axis=1, initial=0)
        others = (names_in(one.entry, one.span, self.inquiry, self._life).values() for one in self.candidates)
        return {
            "another person instead": lacks * [any(name.is_person for name in names) for names in others],
            "has the people": named.all(axis=1) * float(bool(subjects)),
            "lacks the person": lacks,
            "lacks the person, who is all": lacks * (not self.inquiry.words),
        }

    def _best_sentence(self, one: Candidate) -> Span:
        def fit(span: Span) -> float:
            share = self._wording.share(self._wording.found_in(content_terms(span.of(one.entry.text))))
            return float(share) + 0.3 * any(who.is_in(one.entry, span) for who in self.inquiry.subjects)

        return max(one.sentences, key=fit)

    def _did_not_happen(self, one: Candidate) -> bool:
        """Whether the question's words stand in the passage, and only in sentences that look ahead, deny or wish."""
        entry, asked = one.entry, {term for own in self._wording.alternatives for term in own if own[term] == 1}
        said = [span for span in one.sentences if asked & content_terms(span.of(entry.text))]

        def looks_ahead(span: Span) -> bool:
            is_past = any(mark.flags & Mood.PAST for mark in entry.marks(Kind.SENTENCE, span))
            is_dated = any(mark.first > entry.day.toordinal() for mark in entry.marks(Kind.DATE, span))
            return not is_past and (is_dated or any(entry.marks(kind, span) for kind in _PLANS))

        def denies(span: Span) -> bool:
            scan = Scan(span.of(entry.text))
            following = (
                _DENIED.match(scan.lower, cue.end()) for name in ("negated", "unreal") for cue in scan.cues(name)
            )
            return any(denied and asked & content_terms(denied[0]) for denied in following)

        return bool(said) and all(looks_ahead(span) or denies(span) for span in said)

    def _statements(self, best: list[Span]) -> Features:
        """How the sentence that fits best is meant."""

        def read(one: Candidate, span: Span) -> dict[str, float]:
            entry = one.entry
            mood = next((mark.flags for mark in entry.marks(Kind.SENTENCE, span)), 0)
            return {
                "words in one sentence": float(
                    self._wording.share(self._wording.found_in(content_terms(span.of(entry.text))))
                ),
                "says what will be": bool(mood & Mood.AHEAD),
                "says what is not": bool(mood & (Mood.NEGATED | Mood.UNREAL | Mood.ASKS)),
                "says what is to do": any(entry.marks(kind, span) for kind in _PLANS),
                "says a day ahead": any(mark.first > entry.day.toordinal() for mark in entry.marks(Kind.DATE, span)),
                "says what changed": any(map(one.marks, (Kind.CHANGE, Kind.MOVED))),
                "says what is off": bool(one.marks(Kind.CANCELLED)),
                "says an activity": bool(entry.marks(Kind.ACTIVITY, span)),
                "says it first": span == one.sentences[0],
                "says it is the first time": self.inquiry.kind == "first" and "first" in words(one.text),
            }

        return columns(map(read, self.candidates, best))


def columns(rows: Iterable[dict[str, float]]) -> Features:
    listed = list(rows)
    names = dict.fromkeys(name for row in listed for name in row)
    return {name: np.array([row.get(name, 0) for row in listed], float) for name in names}
