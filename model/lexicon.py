"""Deriving the lexicon that Reverie ships: everyday English words, each with its base form and its kind; and names."""

import gzip
import pkgutil
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from reverie.text.folding import fold
from reverie.text.grammar import AUXILIARIES, FUNCTION_WORDS

# A noun takes the first kind that lies above its commonest sense. A root is a word and its sense number in WordNet 3.0.
ROOTS = {
    "ailment": "ill_health.1 disorder.1 symptom.1 injury.1 mental_illness.1 pathology.2 hypersensitivity.2 pregnancy.1",
    "medicine": "medicine.2 contraceptive.1",
    "care": "medical_care.1 health_professional.1 therapist.1 medical_procedure.1 medical_building.1 diagnosis.1",
    "dog": "dog.1 puppy.1",
    "cat": "cat.1 kitten.1",
    "animal": "animal.1",
    "job": "worker.1 professional.1 creator.2 scientist.1 engineer.1 communicator.1 entertainer.1 student.1 "
    "administrator.1 businessperson.1 expert.1 adviser.1 official.1 clergyman.1 farmer.1 lawman.1 fireman.4",
    "person": "person.1",
    "food": "food.1 food.2",
    "sport": "sport.1 exercise.1 footrace.1 gymnasium.2 yoga.2",
    "music": "music.1 musical_instrument.1 concert.1 musical_organization.1",
    "arts": "show.3 dramatic_composition.1 literary_composition.1 theater.1 graphic_art.1 museum.1 book.1",
    "money": "medium_of_exchange.1 monetary_unit.1 cost.1 income.1 liabilities.1 fund.1 bill.2 financial_institution.1",
    "faith": "place_of_worship.1 religious_ceremony.1 sermon.1 prayer.1 religion.1",
    "travel": "journey.1 vacation.1 hotel.1 airport.1 passport.2",
    "feeling": "emotion.1 sadness.1 despair.2 shame.1",
    "plant": "plant.2 garden.1",
    "site": "structure.1 geological_formation.1 body_of_water.1 way.6 district.1 tract.1 facility.1 municipality.1",
    "group": "organization.1",
    "thing": "artifact.1",
    "time": "time_period.1 time_unit.1",
}
# Words that a journal uses in another sense than WordNet's first, or that are newer than WordNet.
IN_DAILY_LIFE = {
    "ailment": "adhd allergic allergy anxiety arthritis autism autistic asthmatic burnout celiac coeliac concussion "
    "covid depression diabetic dementia epileptic fracture hangover hives ill injured miscarriage ocd overdose plague "
    "pregnant ptsd relapse seizure sick sprain sprained tumour",
    "medicine": "antidepressant chemo dosage epipen hrt inhaler insulin meds paracetamol pill prescribed prescription "
    "vaccine",
    "care": "checkup clinic counsellor counselor diagnosed dialysis gp ivf midwife mri physio psychologist rehab "
    "surgery ultrasound",
    "dog": "dog doggy labrador pup",
    "job": "barista cashier coach driver intern freelancer paramedic pilot",
    "food": "bake baking breakfast cooking lunch pizza ramen recipe restaurant supper sushi",
    "sport": "biking bouldering climbing cycling golf hike hiking jog marathon padel pilates squash surfing swim "
    "triathlon workout yoga",
    "music": "band choir gig opera sing song",
    "arts": "cinema exhibition poetry podcast",
    "money": "bank borrowed budget debt euro euros invest lent mortgage overdraft owe paid pension refund rent repaid "
    "savings",
    "faith": "church mosque pray",
    "travel": "abroad flight holiday itinerary visa",
    "feeling": "angry anxious ashamed cried depressed furious grateful grief guilty happy homesick lonely nervous "
    "overwhelmed proud sad scared stressed upset worried",
    "work": "boss client colleague coworker deadline job office pitch promoted promotion shift",
    "study": "exam homework lecture phd school seminar semester thesis university",
    "other": "congrats hey hi hmm lol omg ugh wow yay yeah yep",
    "noun": "acoustic alarm app aura benefit cathartic centre chapter colour complaint conditioner craziness directory "
    "disorder dose email endemic escalator excerpt favourite fen floating folder insanity internet jumping kink laptop "
    "lettuce lichen madness manual may mum neighbour online parity pest quack scenario script section suite torment "
    "wifi",
}
PLACE_ROOTS = "district.1 municipality.1 geographical_area.1 land.4 body_of_water.1 geological_formation.1"
LABEL_ROOTS = "time_period.1 language.1 inhabitant.1 religion.1 religious_person.1 deity.1 sacred_text.1"
NAME_LISTS = {
    "given": "first_names first_romanized_names",
    "she": "first_names_female first_romanized_names_female",
    "he": "first_names_male first_romanized_names_male",
    "surname": "last_names last_names_male last_names_female last_romanized_names unisex_last_names male_last_names",
}
KEPT_THOUGH_RARE = {"ailment", "medicine", "care", "dog", "sport", "job"}
ENDINGS = {
    "noun": [("s", ""), ("ses", "s"), ("xes", "x"), ("ches", "ch"), ("shes", "sh"), ("men", "man"), ("ies", "y")],
    "verb": [
        ("s", ""),
        ("ies", "y"),
        ("hes", "h"),
        ("ses", "s"),
        ("xes", "x"),
        ("oes", "o"),
        ("ed", "e"),
        ("ed", ""),
        ("ing", "e"),
        ("ing", ""),
    ],
    "adj": [("er", ""), ("est", ""), ("er", "e"), ("est", "e")],
    "adv": [],
}


@dataclass(frozen=True, slots=True)
class Synset:
    words: list[str]
    parents: list[str]
    is_instance: bool


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.senses = {
            part: {row[0]: row[-int(row[2]) :] for row in _rows(folder / f"index.{part}")} for part in ENDINGS
        }
        self.irregular = {part: {row[0]: row[1] for row in _rows(folder / f"{part}.exc")} for part in ENDINGS}
        self.nouns = {row[0]: _synset(row) for row in _rows(folder / "data.noun")}
        self.uses: dict[str, Counter[str]] = defaultdict(Counter)
        for key, _, count in _rows(folder / "cntlist.rev"):
            word, sense = key.split("%")
            self.uses[("noun", "verb", "adj", "adv", "adj")[int(sense[0]) - 1]][word] += int(count)

    def roots(self, names: str) -> set[str]:
        return {self.senses["noun"][name[:-2]][int(name[-1]) - 1] for name in names.split()}

    def above(self, synset: str) -> set[str]:
        return {synset}.union(*(self.above(parent) for parent in self.nouns[synset].parents))

    def reading(self, form: str) -> tuple[str, str] | None:
        """The part of speech and base form that `form` most often stands for."""
        readings = [
            (part, base)
            for part, endings in ENDINGS.items()
            for base in (
                form,
                self.irregular[part].get(form, ""),
                *(form.removesuffix(old) + new for old, new in endings if form.endswith(old) and len(form) > 3),
            )
            if base in self.senses[part] and (part != "noun" or self.common_sense(base))
        ]
        return max(readings, key=lambda reading: self.uses[reading[0]][reading[1]], default=None)

    def common_sense(self, noun: str) -> str | None:
        """The first sense of `noun` that is written in lower case."""
        return next((sense for sense in self.senses["noun"].get(noun, []) if noun in self.nouns[sense].words), None)


def build(wordnet_folder: Path, word_list: Path) -> bytes:
    """Rows of word, kind and (where it differs) base form."""
    wordnet = WordNet(wordnet_folder)
    everyday = {word for word in word_list.read_text().split() if word.isascii() and word.isalpha() and word.islower()}
    rows = sorted([*_common_words(wordnet, everyday), *_proper_names(wordnet)])
    return gzip.compress("".join("\t".join(row).rstrip() + "\n" for row in rows).encode(), mtime=0)


def build_names() -> bytes:
    """A row for each kind of name, from Faker's lists for every locale and from `nicknames`. Latin letters only."""
    found: dict[str, set[str]] = {kind: set() for kind in NAME_LISTS}
    for locale in pkgutil.iter_modules(import_module("faker.providers.person").__path__):
        provider = import_module(f"faker.providers.person.{locale.name}").Provider
        for kind, lists in NAME_LISTS.items():
            for names in (getattr(provider, name, ()) for name in lists.split()):
                found[kind].update(map(fold, () if isinstance(names, property) else names))
    nicknames = import_module("nicknames").NickNamer.default_lookup()
    found["given"].update(found["she"], found["he"], nicknames, *nicknames.values())
    found["she"], found["he"] = found["she"] - found["he"], found["he"] - found["she"]
    kept = {kind: sorted(one for one in found[kind] if one.isascii() and one.isalpha() and one[2:]) for kind in found}
    return gzip.compress("".join(f"{kind}\t{' '.join(names)}\n" for kind, names in kept.items()).encode(), mtime=0)


def _common_words(wordnet: WordNet, everyday: set[str]) -> Iterator[tuple[str, str, str]]:
    roots = {kind: wordnet.roots(names) for kind, names in ROOTS.items()}
    daily = {word: kind for kind, words in IN_DAILY_LIFE.items() for word in words.split()}
    for form in everyday | daily.keys() | {noun for noun in wordnet.senses["noun"] if noun.isalpha() and len(noun) > 4}:
        kind, base = wordnet.reading(form) or ("other", form)
        if sense := wordnet.common_sense(form if kind == "verb" and form.endswith("ing") else base):
            above = wordnet.above(sense)
            of_noun = next((name for name in roots if roots[name] & above), "noun")
            if kind == "noun":
                kind = of_noun
            elif of_noun == "sport" and form.endswith("ing"):
                kind, base = of_noun, form
        if form in FUNCTION_WORDS - AUXILIARIES:
            kind, base = "other", form  # WordNet knows "at" only as a coin
        kind = daily.get(form) or (form.endswith("s") and daily.get(base)) or kind
        if form in everyday or form in daily or kind in KEPT_THOUGH_RARE:
            yield form, kind, "" if base == form else base


def _proper_names(wordnet: WordNet) -> Iterator[tuple[str, str, str]]:
    """Places, and capitalised words that are nobody's name, such as Tuesday and Dutch."""
    places, labels, medicines = (wordnet.roots(names) for names in (PLACE_ROOTS, LABEL_ROOTS, ROOTS["medicine"]))
    for noun, senses in wordnet.senses["noun"].items():
        proper = [(word, sense) for sense in senses for word in wordnet.nouns[sense].words if word.lower() == noun]
        for word, sense in proper:
            if word[0].isupper() and word.replace("_", "").isalpha():
                above, is_instance = wordnet.above(sense), wordnet.nouns[sense].is_instance
                kinds = {"place": places} if is_instance else {"medicine": medicines, "label": labels}
                if kind := next((kind for kind, roots in kinds.items() if roots & above), None):
                    yield word.replace("_", " "), kind, ""
                if kind or is_instance:
                    break


def _rows(path: Path) -> Iterator[list[str]]:
    return (line.split("|")[0].split() for line in path.read_text().splitlines() if not line.startswith(" "))


def _synset(row: list[str]) -> Synset:
    pointers = 4 + 2 * int(row[3], 16)
    parents = [row[index + 1] for index in range(pointers, len(row)) if row[index] in ("@", "@i")]
    return Synset(row[4:pointers:2], parents, "@i" in row)
