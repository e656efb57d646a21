"""Words that are nearly the topic: a slip of the pen, a pet form, another ending, the same words in another order."""

from reverie.life import Life
from reverie.reading.context import context
from reverie.reading.relations import could_be_name, is_close, relation_of
from reverie.reading.usage import usage
from reverie.text import Span
from reverie.text.areas import area_named
from reverie.text.folding import fold
from reverie.text.grammar import FUNCTION_WORDS, WORDS_THAT_ARE_NAMES
from reverie.text.lexicon import lexicon
from reverie.text.spelling import near_spelling
from reverie.text.words import stemmer, words
from reverie.topics.finding import Clue, Clues
from reverie.topics.mentions import Target

_SLIP_SHARE = 3  # a slip is rare beside the right spelling; a spelling as common as this is someone else
_MOST_SLIPS = 2
_RARE = 3  # entries: a word of the topic that is this rare is worth showing on its own


def name_variants(name: str, life: Life) -> Clues:
    """Marieke as "Mariekes" and "Mariek", and Deb as "Debbie"."""
    plain = fold(name)
    own = {life.positions[entry.id] for entry in life.by_word[plain]}
    others = {fold(each.name) for each in life.introductions} if own else set()
    forms = {*_pet_forms(plain), f"{plain}s"}
    alike = {word for word in life.by_word if word[0] == plain[:1]} - others - {plain}
    unknown = alike.difference(lexicon().kinds) | (alike & WORDS_THAT_ARE_NAMES)
    for word in sorted(unknown | (alike & forms)):
        is_form, is_clipping = word in forms, _is_short_for(plain, word) or _is_short_for(word, plain)
        if not (is_form or is_clipping or (abs(len(word) - len(plain)) <= _MOST_SLIPS and near_spelling(plain, word))):
            continue
        entries = {life.positions[entry.id] for entry in life.by_word[word]}
        if own and not is_form and (len(entries) > max(2, len(own) / _SLIP_SHARE) or _side_by_side(entries, own)):
            continue
        for index, span in life.uses(word):
            text = life.entries[index].text
            if _is_written_as_name(text, span) or not (is_clipping or word in lexicon()):
                yield index, _variant(name, text, span)


def initials(name: str, life: Life) -> Clues:
    """Diarists shorten those closest to them to a letter: "dinner with M"."""
    letter = fold(name)[:1]
    for entry in life.by_name[letter]:
        for mark in entry.names.get(letter, ()):
            yield life.positions[entry.id], Clue(mark.span, f"“{mark.of(entry.text)}” may stand for {name}")


def word_variants(target: Target, life: Life) -> Clues:
    """Sentences that hold every word of the topic in some form."""
    joined = {word for part in target.topic.written.split() if "-" in part for word in words(part)}  # "break-in"
    wanted = [word for word in target.topic.words if word not in FUNCTION_WORDS or word in joined]
    holders = [_sentences_with(_forms(word, life), life) for word in wanted]
    if not holders:
        return
    for key in sorted(set.intersection(*map(set, holders))):
        reason = (
            "has all the topic's words" if len(wanted) > 1 else f"has “{holders[0][key].of(life.entries[key[0]].text)}”"
        )
        yield key[0], Clue(holders[0][key], reason)


def rarest_word(target: Target, life: Life) -> Clues:
    """Sentences with the topic's last word, if it is a rare noun."""
    word = target.topic.words[-1]
    if lexicon().is_noun(word) and relation_of(word) is None and lexicon().kind(word) != "time":
        holder = _sentences_with(_forms(word, life), life)
        if len({index for index, _ in holder}) <= _RARE:
            yield from ((index, Clue(span, f"has “{word}”")) for (index, _), span in holder.items())


def area_words(target: Target, life: Life) -> Clues:
    """For a topic such as "my health": every ailment, medicine and kind of care."""
    area = area_named(fold(target.topic.written))
    if area is None:
        return
    for word in sorted(word for word in life.by_word if lexicon().kind(word) in area.kinds):
        if relation_of(word) is None or is_close(relation_of(word) or ""):
            reason = f"“{word}” belongs to {area.title.lower()}"
            yield from ((index, Clue(place.span, reason)) for index, place in life.places([word]))


def _variant(name: str, text: str, span: Span) -> Clue:
    written = span.of(text)
    if fold(written) != f"{fold(name)}s":
        return Clue(span, f"“{written}” is close to “{name}”")
    # Dutch, German and hurried English leave out the apostrophe; but Roberts is not Robert's.
    owned = relation_of(fold(context(text, span).after))
    is_possessive = owned is not None and is_close(owned) and fold(written) not in lexicon()
    return Clue(span, f"mentions “{name}”" if is_possessive else f"“{written}” may be “{name}’s”", is_possessive)


def _pet_forms(name: str) -> set[str]:
    """Debbie for Deb, and Steph for Stephie."""
    stems = {name, name + name[-1], name.removesuffix("e")}
    longer = {stem + ending for stem in stems for ending in ("y", "ie", "tje", "je") if len(name) > 2}
    shorter = {name.removesuffix("ie"), name.removesuffix("y")}
    return (longer | {one for one in shorter if len(one) > 3 and one not in lexicon()}) - {name}


def _is_short_for(short: str, full: str) -> bool:
    """Sam for Samantha, but not Ann for Anna, or John for Johnson."""
    return len(short) > 2 and len(full) > len(short) + 2 and full.startswith(short) and not full.endswith(("son", "s"))


def _is_written_as_name(text: str, span: Span) -> bool:
    written = span.of(text)
    is_name = written.istitle() and could_be_name(written) and lexicon().kind(written) is None
    return is_name and (fold(written) not in lexicon() or usage(text, span) == "name")


def _side_by_side(entries: set[int], own: set[int]) -> bool:
    """Two spellings that always share their entries are two people."""
    return len(entries) > 1 and entries <= own


def _forms(word: str, life: Life) -> set[str]:
    stem = stemmer("english").stemWord
    known, root = lexicon(), stem(word)
    return {
        other
        for other in life.by_word
        if other[0] == word[0]
        and (
            known.base(other) == known.base(word)
            or (other.startswith(root[:-1]) and stem(other) == root)
            or (len(word) > 4 and (other not in known or word not in known) and near_spelling(word, other))
        )
    }


def _sentences_with(forms: set[str], life: Life) -> dict[tuple[int, Span], Span]:
    return {
        (index, sentence): place.span
        for form in sorted(forms)
        for index, place in life.places([form])
        for sentence in life.entries[index].sentences_over(place.span)
    }
