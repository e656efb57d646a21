"""What every door gives for a recall."""

from dataclasses import dataclass

from reverie.records import Hit


@dataclass(frozen=True, slots=True)
class Recalled:
    hits: list[Hit]
