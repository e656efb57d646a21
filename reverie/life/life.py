"""A journal with what is inferred from it."""

from collections.abc import Collection, Sequence
from typing import Self
from weakref import proxy

from reverie.life.addresses import addresses
from reverie.life.entries import ReadEntry
from reverie.life.introductions import Introduction, introductions
from reverie.life.journal import Journal
from reverie.life.once import once
from reverie.life.people import People, Person
from reverie.life.series import Series, series
from reverie.life.threads import Threads


class Life(Journal):
    """People, threads and series are worked out at their first use, once for each revision."""

    _shareable: "Life | None" = None

    def updated(self, entry_ids: Collection[str], come: Sequence[ReadEntry], zone: str) -> Self:
        new = super().updated(entry_ids, come, zone)
        if self._shareable is not None:
            new._shareable = self._shareable.updated(entry_ids, [one for one in come if not one.stored.private], zone)
        return new

    @property
    def shareable(self) -> "Life":
        """The life that a model may see. A private entry lends it no alias, count, closure or date."""
        if self._shareable is None:
            if not any(entry.stored.private for entry in self.entries):
                return self
            self._shareable = Life((entry for entry in self.entries if not entry.stored.private), self.zone)
        return self._shareable

    @once
    def introductions(self) -> list[Introduction]:
        return introductions(self)

    @once
    def people(self) -> People:
        return People(self, self.introductions)

    @once
    def addresses(self) -> dict[str, Person]:
        return addresses(self, self.people)

    @once
    def threads(self) -> Threads:
        return Threads(proxy(self), self.people)  # a cycle would keep erased words until the next collection

    @once
    def series(self) -> list[Series]:
        return series(self)
