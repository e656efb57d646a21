"""Areas of life, each known by the kinds of word that the lexicon gives it."""

from dataclasses import dataclass

from reverie.text.grammar import word_set


@dataclass(frozen=True, slots=True)
class Area:
    title: str
    names: frozenset[str]
    kinds: frozenset[str]


HEALTH = Area("Health", word_set("health medical illness illnesses"), word_set("ailment medicine care"))
AREAS = (
    HEALTH,
    Area("Money", word_set("money finances finance financial"), word_set("money")),
    Area("Work", word_set("work job career"), word_set("work")),
    Area("Study", word_set("study studies education"), word_set("study")),
    Area("Food and drink", word_set("food diet"), word_set("food")),
    Area("Sport", word_set("sport sports exercise fitness"), word_set("sport")),
    Area("Music", word_set("music"), word_set("music")),
    Area("Books and arts", word_set("arts culture"), word_set("arts")),
    Area("Faith", word_set("faith religion"), word_set("faith")),
    Area("Travel", word_set("travel travels trips"), word_set("travel")),
    Area("Feelings", word_set("feelings emotions mood moods"), word_set("feeling")),
    Area("Pets", word_set("pets"), word_set("dog cat")),
    Area("Plants and garden", word_set("plants gardening"), word_set("plant")),
)


def area_named(plain: str) -> Area | None:
    """The area that a folded topic such as "finances" names."""
    return next((area for area in AREAS if plain in area.names or plain == area.title.lower()), None)
