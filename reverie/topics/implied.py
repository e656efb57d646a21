"""The passages about someone that never name them: "Found his fleece behind the couch."

A fitted model weighs each passage's ties to those that do. It reads small journals only, where that is quick.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date
from itertools import compress

import numpy as np

from reverie.fitted import weights
from reverie.life import Life, ReadEntry
from reverie.life.names import spread
from reverie.life.people import Person
from reverie.reading.relations import gender_of
from reverie.text import Span
from reverie.text.given_names import is_listed
from reverie.text.grammar import PRONOUNS, TITLES
from reverie.text.words import words
from reverie.topics.finding import Clues
from reverie.topics.nearness import Meaning, candidates
from reverie.topics.offers import offers
from reverie.topics.ties import Column, Columns, Ties, chances, column
from reverie.topics.wording import Topic

_FOLLOWED = 20  # entries whose matters are followed


class Implied:
    """`covered` holds the sentences that name the `people`, or carry on from one that does."""

    def __init__(
        self,
        topic: Topic,
        people: Sequence[Person],
        life: Life,
        meaning: Meaning,
        covered: Collection[tuple[int, Span]],
    ) -> None:
        self._life, self._pronouns = life, _pronouns_for(topic, people)
        self.passages = candidates(topic.asked, life, meaning, covered)
        self.known = column(any((one.position, span) in covered for span in one.sentences) for one in self.passages)
        self._ties = Ties(topic, self.passages, people, life, meaning)

    def clues(self) -> Clues:
        likely = np.maximum(chances(self.evidence(), weights("implied")), self.known)
        known = {self.passages[at].position for at in np.flatnonzero(self.known)}
        return offers(likely, self._ties, self._life, but=known)

    def evidence(self) -> Columns:
        ties = self._ties
        alone = column(not others for others in ties.others)
        has_pronoun = column(not self._pronouns.isdisjoint(words(one.text)) for one in self.passages)
        return {
            **ties.alone(),
            **ties.evidence(self.known),
            "names nobody": alone,
            "their pronoun": has_pronoun,
            "their pronoun, and nobody else": has_pronoun * alone,
            "ends a matter of theirs": self._endings(),
        }

    def _endings(self) -> Column:
        """How likely each is to end a matter of theirs, as "The ladder is back next door" ends its loan."""
        life, likeliest = self._life, defaultdict[ReadEntry, float](float)
        theirs = dict.fromkeys(life.entries[one.position] for one in compress(self.passages, self.known))
        for thread in (thread for entry in spread(list(theirs), _FOLLOWED) for thread in life.threads.opened_by(entry)):
            for model in ("closing", "calling_off"):
                for odds, link in life.threads.steps(thread, date.max, model):
                    likeliest[link.entry] = max(likeliest[link.entry], odds)
        return column(likeliest[life.entries[one.position]] for one in self.passages)


def _pronouns_for(topic: Topic, people: Sequence[Person]) -> set[str]:
    """Those of either gender, unless their relation or their name tells."""
    given = [name.parts[0] for person in people for name in person.names]
    listed = [gender for gender in PRONOUNS if any(is_listed(name, gender) for name in given)]
    told = gender_of(topic.relation or "") or TITLES.get(topic.title or "")
    return {word for gender in ([told] if told else listed or PRONOUNS) for word in PRONOUNS[gender]}
