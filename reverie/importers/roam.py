"""Roam Research's JSON: a page is an entry, and its blocks are the lines."""

import re
from collections.abc import Iterator

from reverie.importers.markdown import hashtags, plain_text, with_its_space
from reverie.importers.source import Item, Record, Source, titled
from reverie.records import Remark
from reverie.text.dates.stamps import Dates, is_only_a_date

_BOXES = re.compile(r"\{\{(?:\[\[)?(TODO|DONE)(?:\]\])?\}\}")
_LEFT_OUT = re.compile(with_its_space(r"\(\([\w-]{9}\)\)|\{\{[^{}\n]*\}\}"))  # block references, embeds and queries


def recognises(record: Record) -> bool:
    blocks = record.get("children")
    has_blocks = isinstance(blocks, list) and any(isinstance(block, dict) and "string" in block for block in blocks)
    return "title" in record and (has_blocks or "edit-time" in record or "create-time" in record)


def read(page: Record, source: Source) -> Iterator[Item]:
    blocks = list(_blocks(page))
    lines = (f"{'  ' * (depth - 1)}{'- ' if depth else ''}{block.get('string', '')}" for depth, block in blocks)
    markdown = _BOXES.sub(lambda box: "☑" if box[1] == "DONE" else "☐", "\n".join(lines))
    markdown, dropped = _LEFT_OUT.subn("", markdown)
    if dropped:
        yield Remark("Roam's block references, embeds and queries were left out. Each block is kept on its own page.")
    text = plain_text(markdown)
    if is_only_a_date(page["title"]):
        when = Dates(source.options.date_order).read(page["title"])
    else:
        # Older exports have no time of creation.
        parts = [page, *(block for _, block in blocks)]
        times = [time for part in parts if (time := part.get("create-time") or part.get("edit-time"))]
        when, text = Dates().read(min(times, default=None)), text and titled(page["title"], text)
    yield source.entry("roam", text, when, id=page.get("uid"), tags=hashtags(markdown))


def _blocks(page: Record) -> Iterator[tuple[int, Record]]:
    waiting = [(0, block) for block in reversed(page.get("children") or ())]
    while waiting:
        depth, block = waiting.pop()
        yield min(depth, 12), block
        waiting += [(depth + 1, child) for child in reversed(block.get("children") or ())]
