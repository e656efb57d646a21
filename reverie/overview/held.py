"""The identifiers that a memory holds: what its owner would least like to leak."""

from collections import defaultdict

from reverie.language.corpus import Mention
from reverie.language.folding import fold, words
from reverie.language.identifiers import identifiers
from reverie.overview.quoting import telling
from reverie.overview.reading import Draft, Reading

_MOST = 15


def held(reading: Reading) -> list[Draft]:
    """Accounts, phones and addresses, then other codes; the rest of a long list share one subject."""
    found: dict[tuple[bool, str], list[Mention]] = defaultdict(list)
    for index, note in enumerate(reading.notes):
        for each in identifiers(note.text):
            key = "".join(words(fold(each.span.of(note.text))))
            found[each.kind == "code", key].append(Mention(index, each.span))
    ranked = [found[key] for key in sorted(found, key=lambda key: (key[0], -len(found[key]), -found[key][-1].note))]
    drafts = [
        Draft.of(uses[-1].span.of(reading.notes[uses[-1].note].text), uses, telling(uses, reading, most=2))
        for uses in ranked[:_MOST]
    ]
    if rest := [use for uses in ranked[_MOST:] for use in uses]:
        drafts.append(Draft.of(f"{len(ranked) - _MOST:,} more", rest, telling(rest, reading)))
    return drafts
