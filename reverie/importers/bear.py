"""Bear's backups: a TextBundle a note, whose info.json has its date and says whether it is in the trash."""

import json
from collections.abc import Iterator

from reverie.importers.containers import File
from reverie.importers.decoding import decode
from reverie.importers.markdown import hashtags, plain_text
from reverie.importers.source import IN_TRASH, Item, Record, Source, is_yes
from reverie.text.dates.stamps import Dates


def fields_in(info: File) -> Record | None:
    """None for the bundle of another app."""
    fields: Record | None = json.loads(decode(info.head())).get("net.shinyfrog.bear")
    return fields


def read(text: str, fields: Record, source: Source) -> Iterator[Item]:
    if is_yes(fields.get("trashed")):  # a note that was put back keeps its trashedDate
        yield source.skip(IN_TRASH)
    elif is_yes(fields.get("encrypted")):
        yield source.skip("It is encrypted. Remove its password in Bear, and export it again.")
    else:
        when = Dates().read(fields["creationDate"])
        own_id, private = fields.get("uniqueIdentifier"), is_yes(fields.get("locked")) or None
        yield source.entry("bear", plain_text(text), when, id=own_id, tags=hashtags(text), private=private)
