"""The names in a person's entries, gathered into who or what they name."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

import regex

from reverie.language.context import context, opens_sentence
from reverie.language.corpus import Corpus, Mention
from reverie.language.folding import fold
from reverie.language.grammar import (
    ARTICLES,
    CAPITALISED,
    FOREIGN,
    NAME_PARTICLES,
    TITLES,
    WORDS_THAT_ARE_NAMES,
    any_of,
    word_set,
)
from reverie.language.lexicon import lexicon
from reverie.language.relations import FORMS_OF_ADDRESS, could_be_name, relation_of
from reverie.language.spelling import near_spelling
from reverie.language.usage import MONTHS, acts_as_person, usage
from reverie.substrate import Span

Sort = Literal["person", "place", "other"]

_SHORTENED = word_set("Mr Mrs Ms Mx Dr Prof St Mt Capt Col Rev Wm")
_TAKES_OF = word_set("Duke Duchess Earl Prince Princess King Queen Bishop University College Bank Museum Isle House")
_NAME = regex.compile(
    rf"(?=\p{{Lu}})(?<![\w@#'’-])(?:{any_of(_SHORTENED)}\.[ ]|\p{{Lu}}\.[ ]|{any_of(_TAKES_OF)}[ ]of[ ]"
    rf"|{CAPITALISED}[ ](?:(?:{any_of(NAME_PARTICLES)}|&)[ ]){{0,3}}){{0,6}}{CAPITALISED}(?![-_]?\d)"
)
_COMPANY = word_set("bv nv ltd inc llc gmbh ag plc co corp studio group labs university college school bank &")
_SITE = word_set("street st road rd avenue ave lane square park hall bay beach lake river mount hill island valley")
_SITE_ENDINGS = ("straat", "laan", "weg", "gracht", "plein", "strasse", "platz", "-street", "shire")
_GOING = word_set("went go going moved move moving flew fly flying drove drive trip train flight back walked came")
_ADDRESSING = word_set("talk talked talking spoke speak wrote said gave letter message text call heard borrowed owe")
_NOBODY = FORMS_OF_ADDRESS | {"ok", "tv", "god", "dear", "pm"}
_SAMPLE = 24  # mentions that are read to tell a person from a place
_CROWD = 3000  # among this many names, one that is written once will not be shown
_DOMINANT = 0.8


@dataclass(slots=True)
class Named:
    """One person, place or thing, under every form of its name."""

    forms: Counter[str] = field(default_factory=Counter)
    mentions: list[Mention] = field(default_factory=list)

    @property
    def name(self) -> str:
        return max(self.forms, key=self.forms.__getitem__)

    def absorb(self, other: "Named") -> None:
        self.forms.update(other.forms)
        self.mentions += other.mentions


def names(corpus: Corpus) -> list[Named]:
    """Everything that is named with capitals, the most mentioned first."""
    written: dict[str, list[Mention]] = defaultdict(list)
    for index, note in enumerate(corpus.notes):
        for match in _NAME.finditer(note.text):
            written[match[0]].append(Mention(index, Span(*match.span())))
    introduced = {each.name for each in corpus.introductions}
    by_form: dict[str, Named] = defaultdict(Named)
    for run, mentions in written.items():
        if len(mentions) == 1 and len(written) > _CROWD and run not in introduced:
            continue
        for form, kept in _without_opening_word(run, mentions, corpus, introduced):
            by_form[form].absorb(Named(Counter({form: len(kept)}), kept))
    found = _without_slips(_gather(by_form), introduced)
    return sorted(found, key=lambda named: (-len(named.mentions), named.name))


def sort_of(name: str, mentions: Sequence[Mention], corpus: Corpus) -> Sort:
    """Person or place, by the name's own words and else by those around its mentions."""
    parts = fold(name).replace(".", "").split()
    if _COMPANY.intersection(parts) and len(parts) > 1:
        return "other"
    if parts[-1] in _SITE - {"lane", "hill", "hall", "park"} or parts[-1].endswith(_SITE_ENDINGS):
        return "place"
    if parts[0] in TITLES or regex.match(r"\p{Lu}\. ", name):
        return "person"
    votes: Counter[Sort] = Counter()
    is_site = parts[-1] in _SITE or lexicon().kind(parts[-1]) == "site" or parts[0] in _SITE
    votes["place"] += 2 * (lexicon().kind(name) == "place") + (is_site and len(parts) > 1)
    votes["person"] += parts[0] in WORDS_THAT_ARE_NAMES - MONTHS and len(mentions) <= _SAMPLE
    sample = mentions[:: len(mentions) // _SAMPLE + 1]
    for index, span in sample:
        votes.update(_votes(corpus.notes[index].text, span))
    sort, count = votes.most_common(1)[0]
    is_clear = count > 0 and (sort != "place" or is_site or lexicon().kind(name) == "place" or 5 * count >= len(sample))
    return sort if is_clear and not (sort == "person" and name.isupper()) else "other"


def _votes(text: str, span: Span) -> list[Sort]:
    around = context(text, span)
    before, earlier, after = fold(around.before), fold(around.earlier), fold(around.after)
    if before in ARTICLES:
        return ["place"] if earlier in ("in", "at", "on", "to", "into", "near") else ["other"]
    if acts_as_person(around) or before in TITLES:
        return ["person", "person"]
    if before in ("in", "at", "near", "around") and not around.possessive:
        return ["place", "place"] if before == "in" else ["place"]
    if before in ("to", "from") and not around.possessive:
        lead = set(fold(text[max(0, span.start - 30) : span.start]).split())
        return ["person"] if lead & _ADDRESSING else ["place"] if lead & _GOING or "by" in lead else []
    if (
        around.possessive
        or before in ("with", "saw", "took", "miss", "lent", "gave", "owe", "helped")
        or earlier in ("i", "me")
    ):
        return ["person"]
    is_subject = around.opens or before in ("and", "but", "that", "when", "because", "so", "since", "if", "while")
    return (
        ["person"] if is_subject and (lexicon().kind(after) == "verb" or after in ("and", "from", "at", "in")) else []
    )


def _without_opening_word(
    run: str, mentions: list[Mention], corpus: Corpus, introduced: set[str]
) -> Iterable[tuple[str, list[Mention]]]:
    """ "Took Noor" names Noor, and "Took" alone names nobody."""
    first, _, rest = run.partition(" ")
    plain = fold(first)
    if (lexicon().kind(run) or lexicon().kind(run.removesuffix("s"))) in (
        "label",
        "medicine",
    ) and plain not in WORDS_THAT_ARE_NAMES:
        return
    whole = _where_it_names(run, mentions, corpus, introduced)
    opening = sorted(set(mentions).difference(whole)) if rest and len(whole) < len(mentions) else []
    if whole and plain not in _NOBODY and _is_attested(run, whole, corpus, introduced):
        yield run, whole
    if opening and rest[:1].isupper():
        shifted = [Mention(index, Span(span.start + len(first) + 1, span.end)) for index, span in opening]
        yield from _without_opening_word(rest, shifted, corpus, introduced)


def _where_it_names(run: str, mentions: list[Mention], corpus: Corpus, introduced: set[str]) -> list[Mention]:
    """The mentions in which the first word of a run of capitalised words is part of a name."""
    first, _, rest = run.partition(" ")
    plain = fold(first)

    def opens(mention: Mention) -> bool:
        return opens_sentence(corpus.notes[mention.note].text, mention.span.start)

    def is_name(mention: Mention) -> bool:
        index, (start, _) = mention
        return usage(corpus.notes[index].text, Span(start, start + len(first))) == "name"

    if plain in WORDS_THAT_ARE_NAMES:
        return [each for each in mentions if not (plain in MONTHS or opens(each)) or is_name(each)]
    if plain in NAME_PARTICLES and rest:
        return [each for each in mentions if not opens(each)]
    if not could_be_name(first):
        return []
    is_known = (rest and plain in TITLES) or run in introduced or lexicon().kind(run) == "place"
    return mentions if is_known or plain not in lexicon() else [each for each in mentions if not opens(each)]


def _is_attested(run: str, mentions: list[Mention], corpus: Corpus, introduced: set[str]) -> bool:
    """A word that only ever opens sentences may just be one that the lexicon lacks, as all of Dutch is."""
    if " " in run or run in introduced:
        return True
    if relation_of(fold(run)) and fold(run) not in TITLES and fold(run) not in WORDS_THAT_ARE_NAMES:
        return False
    plain = fold(run)
    is_compound = any(plain[:cut] in lexicon() and plain[cut:] in lexicon() for cut in range(4, len(plain) - 3))
    for index, span in mentions[:_SAMPLE]:
        around = context(corpus.notes[index].text, span)
        is_english = around.later not in FOREIGN and (around.later in lexicon() or not around.later.islower())
        is_subject = lexicon().kind(around.after) == "verb" or around.after in ("and", "from", "at", "in")
        if (
            not around.opens
            or around.possessive
            or acts_as_person(around)
            or (is_subject and is_english and not is_compound)
        ):
            return True
    return False


def _gather(by_form: dict[str, Named]) -> list[Named]:
    """Mr. Coventry is Sir W. Coventry, but Lady Batten is not Sir W. Batten; Joost is the only Joost Bakker."""
    groups: dict[tuple[str, ...], Named] = defaultdict(Named)
    for form, named in by_form.items():
        parts = fold(form).replace(".", "").replace("-", " ").split()
        is_titled = len(parts) > 1 and (parts[0] in TITLES or len(parts[0]) == 1)
        gender = "she" if TITLES.get(parts[0]) == "she" else ""
        groups[(gender, parts[-1]) if is_titled else (" ".join(parts),)].absorb(named)
    longer: dict[str, list[Named]] = defaultdict(list)
    for key, named in groups.items():
        if len(key) > 1:
            longer[key[-1]].append(named)
        elif " " in key[0] and not any(part in lexicon() or part in _COMPANY for part in key[0].split()[1:]):
            longer[key[0].split()[0]].append(named)
    for key in [key for key in groups if len(key) == 1 and key[0] in longer]:
        best = max(longer[key[0]], key=lambda named: len(named.mentions))
        is_dominant = len(best.mentions) >= _DOMINANT * sum(len(named.mentions) for named in longer[key[0]])
        if is_dominant and lexicon().kind(groups[key].name) != "place" and key[0] not in TITLES:
            best.absorb(groups.pop(key))
    return list(groups.values())


def _without_slips(found: list[Named], introduced: set[str]) -> list[Named]:
    """A name seen once, one letter away from a familiar one, is that one."""
    familiar: dict[str, list[tuple[str, Named]]] = defaultdict(list)
    for named in found:
        if len(named.mentions) > 1 and " " not in named.name:
            familiar[fold(named.name)[:2]].append((fold(named.name), named))
    kept = []
    for named in found:
        plain = fold(named.name)
        is_odd = len(named.mentions) == 1 and " " not in plain and named.name not in introduced
        meant = is_odd and next((other for name, other in familiar[plain[:2]] if _is_slip(plain, name)), None)
        if isinstance(meant, Named):
            meant.absorb(named)
        else:
            kept.append(named)
    return kept


def _is_slip(odd: str, familiar: str) -> bool:
    """Letters swapped or left out. A changed letter, or a final a, more often makes another name."""
    is_shortened = len(odd) == len(familiar) - 1 > 4 and familiar != f"{odd}a"
    return (is_shortened or (len(odd) > 4 and sorted(odd) == sorted(familiar))) and near_spelling(odd, familiar)
