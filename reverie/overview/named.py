"""The people, places and other names that a person writes about."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from reverie.language.context import context
from reverie.language.corpus import Mention
from reverie.language.folding import fold
from reverie.language.grammar import TITLES, WORDS_THAT_ARE_NAMES
from reverie.language.introductions import Introduction
from reverie.language.lexicon import lexicon
from reverie.language.names import Named, Sort, names, sort_of
from reverie.language.ownership import is_own_relation
from reverie.language.relations import CLOSE_RELATIONS, FORMS_OF_ADDRESS, gender_of, is_close, relation_of
from reverie.overview.quoting import telling
from reverie.overview.reading import Draft, Reading, most_written
from reverie.substrate import Span

MOST: dict[Sort, int] = {"person": 20, "place": 12, "other": 8}
_CONSIDERED = 150
_CLOSE_KEPT = 8  # family and friends who are shown even if others are mentioned more
_OWN_NAME = re.compile(r"(?:\bI['’]m|\bI am|\b[Mm]y name(?:['’]s| is)) $")
_OWNED = re.compile(r"[mo](?<!\w.)(?:(?<=m)y|(?<=o)ur) (?:(?:dear|little|big|old|new|best) )?([a-z]+(?:-[a-z]+)*)")
_BARE_TITLES = TITLES.keys() - {"king", "queen"}


def named(reading: Reading) -> dict[Sort, list[Draft]]:
    introduced: dict[str, list[Introduction]] = defaultdict(list)
    for each in reading.introductions:
        introduced[each.name].append(each)
    unnamed = _relations(reading)
    authors = {note.author for note in reading.notes}
    holders = Counter(relation for relation, _ in {(each.relation, fold(each.name)) for each in reading.introductions})

    found: dict[Sort, list[tuple[str, list[Mention], Mention | None]]] = defaultdict(list)
    for one in _candidates(reading, introduced):
        own = [each for form in one.forms for each in introduced.get(form) or introduced.get(_untitled(form), [])]
        if usual := _usual(own, len(one.mentions)):
            also = unnamed.pop(usual.relation, []) if holders[usual.relation] == 1 else []
            label = f"{one.name} ({usual.role})"
            found["person"].append((label, one.mentions + also, Mention(usual.note, usual.span)))
        elif not _is_the_writer(one, reading) and not _is_plain_word(one, reading):
            sort = "person" if one.name in authors else sort_of(one.name, one.mentions, reading)
            if sort == "place" or len(one.mentions) > 1 or not one.name.isupper():
                label = f"The {one.name}" if fold(one.name) in TITLES else one.name
                found[sort].append((label, one.mentions, None))
    for relation, mentions in unnamed.items():
        if not holders[relation] or relation in ("wife", "husband", "mother", "father"):
            found["person"].append((_as_called(mentions, reading), mentions, None))

    drafts: dict[Sort, list[Draft]] = {}
    for sort, most in MOST.items():
        ranked = sorted(found[sort], key=lambda each: -len({mention.note for mention in each[1]}))
        close = [each for each in ranked if each[2] or each[0].startswith("My ")][:_CLOSE_KEPT]
        shown = (close + [each for each in ranked if each not in close])[:most]
        quoted = [Draft.of(label, mentions, telling(mentions, reading, lead)) for label, mentions, lead in shown]
        drafts[sort] = most_written(_with_authors(quoted, reading) if sort == "person" else quoted, most)
    return drafts


def _candidates(reading: Reading, introduced: dict[str, list[Introduction]]) -> Iterator[Named]:
    found = names(reading)
    yield from (one for rank, one in enumerate(found) if rank < _CONSIDERED or one.name in introduced)
    capitalised = {fold(form) for one in found for form in one.forms}
    for name in introduced:
        if name.islower() and fold(name) not in capitalised and (uses := list(reading.uses(fold(name)))):
            yield Named(Counter([name]), uses)


def _is_plain_word(one: Named, reading: Reading) -> bool:
    """A word that only sometimes has a capital, or that always has (MRI), names nothing."""
    plain = fold(one.name)
    if plain not in lexicon() or plain in WORDS_THAT_ARE_NAMES:
        return False
    is_rare = 2 * len({mention.note for mention in one.mentions}) < len(reading.notes_with.get(plain, ()))
    return is_rare or plain in _BARE_TITLES or not one.name.istitle()


def _untitled(form: str) -> str:
    title, _, rest = form.partition(" ")
    return rest if fold(title).rstrip(".") in TITLES else form


def _usual(introductions: list[Introduction], mentions: int) -> Introduction | None:
    """The first introduction in the commonest role. One aside among hundreds of mentions labels nobody."""
    if not introductions:
        return None
    counts = Counter(each.relation for each in introductions)
    relation = max(reversed(counts), key=lambda relation: (counts[relation], is_close(relation)))
    is_enough = gender_of(relation) is not None or 40 * counts[relation] >= mentions
    return next(each for each in introductions if each.relation == relation) if is_enough else None


def _relations(reading: Reading) -> dict[str, list[Mention]]:
    """Every "my wife" and "Mum", by relation."""
    found = defaultdict(list)
    for index, text in enumerate(reading.texts):
        for match in _OWNED.finditer(text.plain):
            if match[1] in CLOSE_RELATIONS and (span := text.original(*match.span(1))):
                found[CLOSE_RELATIONS[match[1]]].append(Mention(index, span))
    for word in sorted(FORMS_OF_ADDRESS & reading.notes_with.keys()):
        uses = (use for use in reading.uses(word) if _is_address(reading.notes[use.note].text, use.span))
        found[relation_of(word) or word] += uses
    return {relation: mentions for relation, mentions in found.items() if mentions}


def _is_address(text: str, span: Span) -> bool:
    is_word = span.of(text).islower() and not text[0].islower()
    return (
        not is_word
        and is_own_relation(text, span) is not False
        and lexicon().kind(context(text, span).after) != "place"
    )


def _as_called(mentions: list[Mention], reading: Reading) -> str:
    [(word, _)] = Counter(fold(span.of(reading.notes[index].text)) for index, span in mentions[:50]).most_common(1)
    return word.title() if word in FORMS_OF_ADDRESS else f"My {word}"


def _is_the_writer(one: Named, reading: Reading) -> bool:
    return any(
        _OWN_NAME.search(reading.notes[index].text, max(0, span.start - 12), span.start)
        for index, span in one.mentions[:20]
    )


def _with_authors(people: list[Draft], reading: Reading) -> list[Draft]:
    """Those who wrote entries are people too, whether or not anyone names them."""
    written = defaultdict(list)
    for index, note in enumerate(reading.notes):
        if note.author and note.text.strip():
            written[note.author].append(index)
    drafts = {draft.label.partition(" (")[0]: draft for draft in people}
    for author, notes in written.items():
        known = drafts.get(author) or Draft(author, frozenset(), reading.openings(notes[-3:]))
        drafts[author] = Draft(known.label, known.notes.union(notes), known.quotes)
    return list(drafts.values())
