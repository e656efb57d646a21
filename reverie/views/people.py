"""The people of a memory, and the owner's corrections to them."""

import hmac
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from reverie import records, validation
from reverie.errors import InvalidInput, NotFound
from reverie.life import Life, ReadEntry
from reverie.life.entries import form
from reverie.life.lookup import IN_TIME
from reverie.life.names import Name, spread
from reverie.life.people import Person
from reverie.notices.calendar import open_line
from reverie.notices.candidates import Weight
from reverie.notices.occasions import open_threads
from reverie.overview.compose import subjects
from reverie.overview.named import outline_of
from reverie.overview.outline import Outline
from reverie.reading.marks import Mark
from reverie.reading.relations import CLOSE_RELATIONS
from reverie.retrying import retried
from reverie.scope import Scope
from reverie.store import paging
from reverie.store.ledger import new_id
from reverie.stored import CorrectionKind
from reverie.views import notices
from reverie.views.current import cells_under, life_of
from reverie.writing import erasing, observing
from reverie.writing.correcting import Amendment, correct

_MENTIONS = 200  # the latest, of one person
_ANCHORS = 3  # mentions that carry a correction, so that erasing one does not undo it
_ADDRESS = re.compile(r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_MOST_ADDRESSES = 10
_NAMESAKE: list[CorrectionKind] = ["namesake"]
_ADDRESS_BOOK = "addresses:"


class _Ids:
    """A person's id is a keyed hash of their first name, so it stays while they do and confirms no guess."""

    def __init__(self, scope: Scope, life: Life) -> None:
        with scope.reading() as ledger:
            self._key = "".join(ledger.state.tombstone_keys[:1]).encode()
        self._life = life

    def of(self, key: str) -> str:
        return hmac.digest(self._key, f"person:{key}".encode(), "sha256")[:8].hex()

    def find(self, wanted: str) -> Person:
        """By any id that they have had, or by a name that is theirs alone. One who is "no person" is found too."""
        people, key = self._life.people, form(validation.words(wanted, "The person's id", validation.MAX_LABEL_CHARS))
        word = key.removeprefix("my ")
        found = [person for person in people.all if wanted == self.of(person.key)]
        found = found or [person for person in people.all if any(wanted == self.of(one.form) for one in person.names)]
        found = found or people.called(f"my {CLOSE_RELATIONS[word]}" if word in CLOSE_RELATIONS else key)
        others = (name for name in people.names.values() if key == name.form or wanted == self.of(name.form))
        found = found or [Person([name], key=name.form) for name in others]
        if len(found) > 1:
            raise InvalidInput(f"{len(found)} people have that name. Give the id of one.")
        if not found or not found[0].entries:
            raise NotFound("There is no person with that id or name.")
        return found[0]


def people(scope: Scope, limit: int, cursor: str | None, include_private: bool) -> records.Page[records.Person]:
    life = life_of(scope, include_private=include_private)
    ranked = sorted((one for one in life.people.all if one.entries), key=lambda one: (-len(one.entries), one.key))
    first = 0 if cursor is None else max(paging.position(cursor, 1)[0], 0)
    last, ids = first + validation.limit(limit), _Ids(scope, life)
    page = [_record(person, life, ids) for person in ranked[first:last]]
    return records.Page(page, len(ranked), paging.cursor_at(last) if last < len(ranked) else None)


def person(scope: Scope, wanted: str, include_private: bool) -> records.Person:
    def composed() -> records.Person:
        life = notices.embedded_life(scope, include_private)
        ids, today = _Ids(scope, life), notices.day_in(life, None)
        one = ids.find(wanted)
        latest = one.entries[: -_MENTIONS - 1 : -1]
        each = [life.mention(entry, mark.span) for entry in latest for mark in one.marks_in(entry)[:1]]
        outlines = [outline_of(one, one.entries, life), Outline("", one.entries, each)]
        telling, every = subjects(outlines, life, partial(cells_under, scope))
        matters = [open_line(life, thread, today, Weight.LISTED) for thread in open_threads(one, life, today)]
        shown = tuple(notices.records(scope, matters))
        return replace(_record(one, life, ids), lines=telling.lines, notices=shown, mentions=every.lines)

    return retried(composed)


def correct_person(
    scope: Scope,
    wanted: str,
    same_as: str | None,
    not_in: Sequence[str] | None,
    is_person: bool | None,
    addresses: Sequence[str] | None,
    muted: bool | None,
    include_private: bool,
) -> records.Person:
    if isinstance(not_in, str) or isinstance(addresses, str):
        raise InvalidInput("not_in and addresses must be lists.")
    if addresses and (len(addresses) > _MOST_ADDRESSES or not all(map(_ADDRESS.fullmatch, addresses))):
        raise InvalidInput(f"addresses must be at most {_MOST_ADDRESSES} mail addresses, such as ada@example.org.")

    def corrected() -> str:
        life = life_of(scope, include_private=include_private)
        ids = _Ids(scope, life)
        one, amendments = ids.find(wanted), list[Amendment]()

        def marked(
            who: str, replaces: tuple[CorrectionKind, ...], kind: CorrectionKind | None, value: str = ""
        ) -> Iterator[Amendment]:
            whole = ids.find(who)
            return _marked(whole, _as_shared(whole, who, _Ids(scope, life.shareable)), replaces, kind, value)

        if is_person is not None or addresses:  # whoever has an address is a person
            amendments += marked(wanted, ("person", "no person"), "no person" if is_person is False else "person")
        if muted is not None:
            amendments += marked(wanted, ("muted",), "muted" if muted else None)
        if same_as == "":
            amendments += marked(wanted, ("same",), None)
        elif same_as is not None:
            group = new_id()
            amendments += (each for who in (wanted, same_as) for each in marked(who, (), "same", group))
        if not_in is not None:
            amendments += _parted(one, not_in)
        correct(scope, amendments)
        if addresses is not None:
            _keep_addresses(scope, one, life, addresses)
        return ids.of(one.key)

    return person(scope, retried(corrected), include_private)


def _record(one: Person, life: Life, ids: _Ids) -> records.Person:
    other_names = tuple(name.written for name in one.names if name.written != one.name)
    addresses = tuple(address for address, owner in life.addresses.items() if owner is one)
    first, last = one.entries[0].stored.occurred_at, one.entries[-1].stored.occurred_at
    details = (one.relation, addresses, len(one.entries), first, last, one.muted)
    not_in = tuple(entry.id for entry in _not_in(one))
    return records.Person(ids.of(one.key), one.name, other_names, *details, not_in=not_in)


def _not_in(one: Person) -> list[ReadEntry]:
    """Oldest first. Someone who was parted from another has no name of their own, and so no entries to disown."""
    return sorted(one.parted, key=IN_TIME) if one.names else []


def _as_shared(one: Person, wanted: str, shared: _Ids) -> Person:
    """Who they are without the private entries. A correction must not join names that only a private entry joins."""
    for name in (wanted, *(name.form for name in one.names)):
        with suppress(NotFound, InvalidInput):
            return shared.find(name)
    return Person(one.names[:1], claimed=one.claimed, parted=one.parted)


def _marked(
    one: Person, shared: Person, replaces: tuple[CorrectionKind, ...], kind: CorrectionKind | None, value: str = ""
) -> Iterator[Amendment]:
    """The correction stands on a few public and a few private mentions, so that it holds with or without either."""
    yield from (Amendment(entry.stored, mark.span, replaces) for entry, mark in _mentions(one) if entry.corrections)
    for who, private in ((shared, False), (one, True)) if kind else ():
        for entry, mark in spread([each for each in _mentions(who) if each[0].stored.private == private], _ANCHORS):
            yield Amendment(entry.stored, mark.span, (), [(kind, value)] if kind else [])


def _mentions(one: Person) -> list[tuple[ReadEntry, Mark]]:
    return [(entry, mark) for entry in one.entries for mark in _own_marks(one, entry)]


def _parted(one: Person, entry_ids: Sequence[str]) -> Iterator[Amendment]:
    """These entries, and no others, mean a namesake. New ones mean one more, and earlier ones stay who they are."""
    earlier = _not_in(one)
    named = {entry.id: entry for entry in (*one.entries, *earlier)}
    if not set(entry_ids) <= named.keys():
        raise InvalidInput("not_in names an entry that does not mention this person.")
    if set(entry_ids) == named.keys():
        raise InvalidInput("not_in names every entry of this person. Leave at least one.")
    group = new_id()
    for entry in (named[entry_id] for entry_id in {entry.id for entry in earlier} ^ set(entry_ids)):
        new: list[tuple[CorrectionKind, str]] = [("namesake", group)] if entry.id in entry_ids else []
        yield from (Amendment(entry.stored, mark.span, _NAMESAKE, new) for mark in _own_marks(one, entry))


def _own_marks(one: Person, entry: ReadEntry) -> list[Mark]:
    names: list[Name] = one.names
    return one.marks_in(entry) or [mark for name in names for mark in name.marks_in(entry)]


def _keep_addresses(scope: Scope, one: Person, life: Life, addresses: Sequence[str]) -> None:
    """Addresses are words, so they go in an ordinary entry, which can be read, found and erased like any other."""
    earlier = [entry.stored for entry in one.entries if entry.stored.source_id.startswith(_ADDRESS_BOOK)]
    for stored in earlier:
        erasing.forget_entry(scope, stored.id)
    if addresses:
        fullest = max(
            (name for name in one.names), key=lambda name: (not name.is_relation, len(name.form)), default=None
        )
        private = all(entry.stored.private for entry in (fullest.entries if fullest else one.entries))
        private |= any(stored.private for stored in earlier)
        text = f"Mail to {fullest.written if fullest else one.name} goes to {', '.join(addresses)}."
        observing.put(scope, records.Draft(text, source_id=_ADDRESS_BOOK + new_id(), private=private))
