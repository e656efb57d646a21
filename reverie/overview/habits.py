"""Habits: what the person says they do regularly, and what they write down again and again."""

from collections import Counter, defaultdict

from reverie.language.corpus import Mention
from reverie.language.folding import fold, words
from reverie.language.grammar import FUNCTION_WORDS, PREPOSITIONS, word_set
from reverie.language.lexicon import lexicon
from reverie.overview.quoting import telling
from reverie.overview.reading import Draft, Reading, most_written, spread
from reverie.overview.rules import Rule
from reverie.overview.voice import is_about_the_writer
from reverie.substrate import Span

_MOST = 10
_DAYS = "monday tuesday wednesday thursday friday saturday sunday".split()  # noqa: SIM905
_WHEN = rf"(?:{'|'.join(_DAYS)}|day|morning|evening|night|afternoon|week|weekend|weekday|month|year|summer|winter)"
_STATED = [
    Rule("every each most", rf"\b(?:(?:every|each) (?:other |single )?{_WHEN}|most {_WHEN}s)\b"),
    Rule(" ".join(f"{day}s" for day in _DAYS), rf"\b(?:{'|'.join(_DAYS)})s\b"),
    Rule("mornings evenings nights", rf"\b(?:{'|'.join(_DAYS)}) (?:morning|evening|night)s\b"),
    Rule("stopped", r"\bstopped (?:eating|drinking|smoking|taking) ?(?!at\b|and\b|the\b|my\b)[a-z]*"),
    Rule("once twice times", r"\b(?:once|twice|\w+ times) a (?:day|week|month)\b"),
    Rule("usually always", r"\bI (?:usually|always) (?!thought|knew|think|said|say|have|had|was|did)\w+"),
    Rule("quit gave given", r"\b(?:quit|gave up|given up) (?!my|the|a\b|on\b|and\b|it\b|to\b|all\b|his|her)[a-z]+"),
]
_CLAUSE_MARKS = ";:.!?\n()—。，！？"
_LINKS = word_set("and so then but thence where there i we")
_SOMEONE_ELSE = word_set("he she you they it him her them")
_IDLE = word_set("say said know think thing time way god lord")
_CLAUSE_WORDS = range(2, 9)


def habits(reading: Reading) -> list[Draft]:
    stated: dict[str, set[Mention]] = defaultdict(set)
    for rule in _STATED:
        for index, match in rule.matches(reading):
            mention = Mention(index, Span(*match.span()))
            if match[0].startswith("I ") or is_about_the_writer(mention, reading):
                stated[_label(fold(match[0]))].add(mention)
    drafts = [Draft.of(label, found, telling(list(found), reading)) for label, found in stated.items()]
    repeated = _repeated(reading)
    return most_written(most_written(drafts, max(_MOST // 3, _MOST - len(repeated))) + repeated, 2 * _MOST)


def _label(plain: str) -> str:
    first, *rest = (word.title() if word.removesuffix("s") in _DAYS else word for word in plain.split())
    return " ".join([first.title(), *rest])


def _repeated(reading: Reading) -> list[Draft]:
    """Short clauses that stand in several entries, such as "went for a run"."""
    notes_with = defaultdict(list)
    for index, text in enumerate(reading.texts):
        plain = text.plain
        for mark in _CLAUSE_MARKS:
            plain = plain.replace(mark, ",")
        for clause in {clause.strip() for clause in plain.split(",") if len(clause) < 50}:
            notes_with[clause].append(index)
    least = 2 if len(reading.notes) < 100 else 4
    alike: dict[frozenset[str], Counter[str]] = defaultdict(Counter)
    for clause, notes in notes_with.items():
        if len(notes) >= least and (gist := _gist(clause)):
            alike[gist][clause] = len(notes)
    drafts: list[Draft] = []
    told: set[str] = set()
    for gist, clauses in sorted(alike.items(), key=lambda each: (-each[1].total(), min(each[1]))):
        if len(drafts) == _MOST - _MOST // 3:
            break
        clause = max(sorted(clauses), key=lambda clause: clauses[clause])
        found = [
            Mention(index, span)
            for index in spread(notes_with[clause], 6)
            for start in reading.texts[index].find(clause)
            if (span := reading.texts[index].original(start, start + len(clause)))
        ]
        if found and not gist <= told:
            told |= gist
            written = found[-1].span.of(reading.notes[found[-1].note].text)
            notes_in = frozenset(index for each in clauses for index in notes_with[each])
            drafts.append(Draft(f"“{written}”", notes_in, telling(found, reading, most=2)))
    return drafts


def _gist(clause: str) -> frozenset[str]:
    """What a clause is about, or nothing if it is a turn of phrase and not something done."""
    parts = words(clause)
    if len(parts) not in _CLAUSE_WORDS or parts[-1] in FUNCTION_WORDS | {"mr", "mrs"} or len(parts[-1]) == 1:
        return frozenset()
    if not _SOMEONE_ELSE.isdisjoint(parts):
        return frozenset()
    gist = frozenset(lexicon().base(word) for word in parts if word not in FUNCTION_WORDS | _LINKS)
    has_substance = any(lexicon().kind(word) not in (None, "time", "adv", "adj", "other", "person") for word in gist)
    return gist if has_substance and any(map(_tells_of_doing, parts)) and not gist & _IDLE else frozenset()


def _tells_of_doing(word: str) -> bool:
    kind = lexicon().kind(word)
    is_past = kind == "verb" and lexicon().base(word) != word and not word.endswith("s")
    return is_past or word in PREPOSITIONS or word == "home" or kind in ("sport", "ailment", "care", "food")
