"""What every format shares: the person's choices, and the way from a record to an entry with its id."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from typing import Any, TypeVar

from reverie.errors import InvalidInput
from reverie.importers.found import UNDATED, Found
from reverie.records import Draft, Remark, Skip
from reverie.text.dates import DateOrder
from reverie.text.dates.stamps import AmbiguousDate, Dates
from reverie.text.folding import fold
from reverie.validation import MAX_LABEL_CHARS, MAX_TAGS

Item = Found | Skip | Remark
Record = dict[str, Any]
Raw = TypeVar("Raw")

IN_TRASH = "It is in the trash."
ABOVE_THE_FIRST = "It stands above the first date."
NOT_SAID = "Calls, attachments, deleted messages and a chat's own notices were left out."
PRIVATE_WORDS = "private|privé|prive|privat|privado|privata|privato|confidential"
_PRIVATE_LABEL = re.compile(rf"(?i)[\W_\d]*+(?:{PRIVATE_WORDS})(?:/.*)?\W*+")
_TRASHED = re.compile(r"(?i)(?:is|in)[_ ]?trash|(?:is[_ ]?)?(?:trashed|deleted)(?:[_ ]?(?:at|on|date|time))?")
_NO = {"", "false", "no", "n", "f", "0", "0.0", "none", "null", "public", "nee", "nein", "non", "falsch"}
_NO |= {"onwaar", "faux", "falso"}


@dataclass(frozen=True, slots=True)
class Options:
    """What a file can't say. `source` names a journal, to keep it apart from another of the same format.

    `speakers` are the names that the owner has in chats.
    """

    zone: tzinfo = UTC
    date_order: DateOrder | None = None
    source: str | None = None
    speakers: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.source is not None and not re.fullmatch(r"[\w.-]{1,40}", self.source):
            raise InvalidInput("The source name must be 1 to 40 letters, digits, dots or dashes.")

    def is_owner(self, author: str) -> bool:
        return any(fold(author).split() == fold(name).split() for name in self.speakers)


@dataclass(frozen=True, slots=True)
class Source:
    """A file, or one record in it, as a report names it."""

    place: str
    options: Options

    def at(self, where: str) -> "Source":
        return Source(f"{self.place}, {where}", self.options)

    def skip(self, reason: str) -> Skip:
        return Skip(self.place, reason)

    def each(self, records: Iterable[tuple[str, Raw]], read: Callable[[Raw, "Source"], Item]) -> Iterator[Item]:
        """Read records one by one, so that a bad one costs no other."""
        for where, record in records:
            try:
                yield read(record, self.at(where))
            except MALFORMED as error:
                yield self.at(where).skip(reason_for(error))

    def dates(self, written: Sequence[tuple[str, object]]) -> Dates:
        """A reader for this file's dates, given each with its place. An ambiguous one refuses the whole file."""
        dates = Dates(self.options.date_order, (value for _, value in written))
        for where, value in written:
            try:
                dates.read(value)
            except AmbiguousDate as error:
                raise AmbiguousDate(f"{where.capitalize()}: {error}") from None
            except InvalidInput:
                continue
        return dates

    def entry(
        self,
        kind: str,
        text: str,
        when: datetime | None,
        *,
        id: str | None = None,
        name: str = "",
        zone: tzinfo | None = None,
        tags: Iterable[str] = (),
        author: str | None = None,
        private: bool | None = None,
        exact: bool = False,
    ) -> Item:
        """An entry of the format `kind`. It is known by its `id`, else by `when` as written, else by its `name`.

        An empty `author` is the owner, and takes away the one that an earlier import gave the entry.
        Where the record does not say whether it is `private`, a tag may.
        """
        text = storable(text) if exact else unicodedata.normalize("NFC", storable(text)).strip()
        if not text.strip():
            return self.skip("It has no text.")
        author = author and ("" if self.options.is_owner(author) else unicodedata.normalize("NFC", storable(author)))
        tags = list(tags)
        if private is None and any(map(is_private_label, tags)):
            private = True
        draft = Draft(
            text, self.local(when, zone), self._named(kind, id) if id else None, author, labels(tags), private
        )
        return Found(draft, self.place, None if id else self.stamp(kind, when, name))

    def stamp(self, kind: str, when: datetime | None, name: str = "") -> str:
        """What an entry without an id is known by: its time as written, or else a stand-in for its `name`."""
        if when is None:
            return self._named(kind, f"{UNDATED}/{opaque(name)}" if name else UNDATED)
        return self._named(kind, (when.astimezone(UTC) if when.tzinfo else when).isoformat().replace("+00:00", "Z"))

    def _named(self, kind: str, name: str) -> str:
        return f"{kind}/{self.options.source}:{name}" if self.options.source else f"{kind}:{name}"

    def local(self, when: datetime | None, zone: tzinfo | None = None) -> datetime | None:
        """A time keeps an offset of its own. With none, or in UTC, it goes to `zone` or else to the person's."""
        zone = zone or self.options.zone
        if when is None or when.tzinfo is None:
            return when and when.replace(tzinfo=zone)
        return when.astimezone(zone) if when.tzinfo is UTC else when


# What reading a record raises when one of its fields is missing or of another type than the app writes.
MALFORMED = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)


def reason_for(error: Exception) -> str:
    """Only our own messages are passed on: another error may quote the record."""
    return str(error) if isinstance(error, InvalidInput) else "A field is missing or of the wrong type."


def numbered(what: str, records: Iterable[Raw] | None) -> Iterator[tuple[str, Raw]]:
    return ((f"{what} {number}", record) for number, record in enumerate(records or (), 1))


def listed(names: Sequence[str], most: int = 12) -> str:
    shown = ", ".join(storable(name[:60]) for name in names[:most])
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown


def identifier(value: Any) -> str:
    """An id as text. A spreadsheet or a script may have turned 7 into 7.0."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)


def is_yes(value: Any) -> bool:
    """Anything but a plain no."""
    return bool(value) and not (isinstance(value, str) and value.strip().lower() in _NO)


def is_private_label(name: str) -> bool:
    return bool(_PRIVATE_LABEL.fullmatch(name))


def is_trash_field(name: str) -> bool:
    return bool(_TRASHED.fullmatch(name))


def is_trashed(record: Record) -> bool:
    return any(is_trash_field(name) and is_yes(value) for name, value in record.items())


def storable(text: str) -> str:
    """Without padding NULs and halves of emoji, which databases refuse."""
    return re.sub("[\ud800-\udfff]", "\ufffd", text.replace("\0", ""))


def labels(tags: Iterable[str]) -> list[str] | None:
    """None for no tags, so that a second import keeps those that the person has added since."""
    tidy = (unicodedata.normalize("NFC", " ".join(storable(tag).split())) for tag in tags)
    # A tag too many, or too long, must not cost the entry.
    return list(dict.fromkeys(tag[:MAX_LABEL_CHARS] for tag in tidy if tag))[:MAX_TAGS] or None


def titled(title: str, body: str) -> str:
    title = title.strip()
    opening = body.lstrip()  # no pattern is made of the title, since `re` would keep it after an erasure
    repeated = opening.startswith(title) and not re.match(r"\w", opening[len(title) : len(title) + 1])
    return body if not title or repeated else f"{title}\n\n{body.strip()}"


def opaque(name: str) -> str:
    """A stand-in for a name that may be the person's words."""
    return hashlib.sha256(unicodedata.normalize("NFC", storable(name)).casefold().encode()).hexdigest()[:12]
