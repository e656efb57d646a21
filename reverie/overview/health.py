"""The writer's own health, apart from everyone else's."""

from collections import defaultdict

from reverie.language.corpus import Mention
from reverie.language.grammar import word_set
from reverie.language.lexicon import lexicon
from reverie.overview.quoting import latest
from reverie.overview.reading import Draft, Reading
from reverie.overview.rules import Rule
from reverie.overview.voice import is_about_the_writer
from reverie.substrate import Span

_LINES = 6
_LASTING = word_set("allergic allergy diagnosed diagnosis prescribed prescription pregnant surgery diabetic asthmatic")
_OFTEN_FIGURATIVE = word_set("ill sick pains plague")
_BODY = (
    r"(?:eyes?|head|back|knees?|hips?|legs?|foot|feet|ankle|shoulder|neck|arm|wrist|stomach|chest|throat|tooth|teeth)"
)
_HARMS = "broke twisted hurt tore pulled dislocated"
_CARERS = "doctor gp dentist optician specialist consultant surgeon"
# The international stems of generic drug names, which cover the medicines that the lexicon lacks.
_DRUG_STEMS = (
    "pril",
    "sartan",
    "statin",
    "olol",
    "dipine",
    "prazole",
    "triptan",
    "azepam",
    "cillin",
    "mycin",
    "oxine",
    "oxetine",
    "opram",
    "glutide",
    "gliptin",
    "terol",
    "isone",
    "mab",
)
_PHRASES = {
    "blood": Rule("pressure cholesterol sugar type", r"\bblood (?:pressure|sugar|type)\b", r"\bcholesterol\b"),
    "dose": Rule("mg put", r"\d ?mg\b", r"\bput me on (?!hold|the|a\b|to\b)"),
    "injury": Rule(_HARMS, rf"\b(?:{_HARMS.replace(' ', '|')}) my (?:left |right )?{_BODY}\b"),
    "verdict": Rule(_CARERS, rf"\b(?:{_CARERS.replace(' ', '|')}) (?:says|said|thinks|told me) (?:that )?(?:I|my)\b"),
    "therapy": Rule("therapy physio", r"\b(?:therapy|physio)\b"),
    "sore": Rule(
        "hurts hurt aches sore bad", rf"\b{_BODY} (?:hurts?|aches|(?:is|are|was|being) (?:\w+ )?(?:sore|bad))\b"
    ),
    "unwell": Rule(
        "ill sick", r"\b(?:am|was|been|feel|felt|feeling|off|m) (?:\w+ )?(?:ill|sick)\b(?! of| at| to| and tired)"
    ),
}


def health(reading: Reading) -> Draft:
    """The latest word on each ailment: the lasting ones first, then the most frequent."""
    uses: dict[str, list[Mention]] = defaultdict(list)
    for word in reading.notes_with.keys() - _OFTEN_FIGURATIVE:
        if _is_medical(word):
            uses[word if word in _LASTING else lexicon().base(word)] += reading.uses(word)
    for name, rule in _PHRASES.items():
        uses[name] += (Mention(index, Span(*match.span())) for index, match in rule.matches(reading))
    own = {word: [use for use in sorted(found) if is_about_the_writer(use, reading)] for word, found in uses.items()}
    ranked = sorted(
        (word for word in own if own[word]),
        key=lambda word: (word not in _LASTING | {"blood", "dose"}, -len(own[word]), -own[word][-1].note, word),
    )
    quotes: list[Mention] = []
    for word in ranked:
        if len(quotes) < _LINES:
            quotes = latest([*quotes, own[word][-1]], reading, _LINES)
    return Draft.of("Health", (use for found in own.values() for use in found), quotes)


def _is_medical(word: str) -> bool:
    kind = lexicon().kind(word) or lexicon().kind(word.title())
    is_drug = kind is None and len(word) > 7 and word.endswith(_DRUG_STEMS)
    is_specialist = kind == "care" and word.endswith(("ologist", "iatrist"))
    return word in _LASTING or is_drug or is_specialist or kind in ("ailment", "medicine")
