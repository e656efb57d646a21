"""RedNotebook's data: a YAML file a month, named 2024-03.txt, with the days as its keys."""

import re
from collections.abc import Iterator

import yaml

from reverie.errors import InvalidInput
from reverie.importers import yaml_values
from reverie.importers.markdown import hashtags
from reverie.importers.source import Item, Record, Source
from reverie.text.dates.stamps import Dates

_MONTH = re.compile(r"\d{4}-\d\d")
_MARKUP = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (r'\[""[^"\n]*""\.\w+(?:\?\d+)?\]', ""),
        (r'\[([^\[\]"\n]+) ""(https?:[^"\n]+)""\]', r"\1 (\2)"),
        (r'\[([^\[\]"\n]+) ""[^"\n]+""\]', r"\1"),
        (r"^={1,5} ?([^=\n]+?) ?={1,5}$", r"\1"),
        *((rf"(?<![\w:]){mark}{mark}(?=\S)([^{mark}\n]*[^\s{mark}]){mark}{mark}", r"\1") for mark in (r"\*", "/", "_")),
        (r"\\\\$", ""),
    )
]


def recognises(text: str, name: str) -> bool:
    """Under a month's name, one day anywhere is enough: a damaged month must not pass for a note."""
    day = re.search(r"(?m)^\d\d?:(?:\s+\{?|(?:\n  .*){1,50}?\n  )text:\s", text[:5000])
    return bool(day and (_MONTH.fullmatch(name) or not text[: day.start()].strip()))


def read(text: str, name: str, source: Source) -> Iterator[Item]:
    if not _MONTH.fullmatch(name):
        raise InvalidInput("It is a month of RedNotebook, but is not named as one, such as 2024-03.txt.")
    try:
        days = yaml_values.load(text).items()
    except (yaml.YAMLError, AttributeError):
        raise InvalidInput("It is a month of RedNotebook, but its YAML is damaged.") from None

    def entry(day: tuple[str, Record], at: Source) -> Item:
        when = Dates().read(f"{name}-{day[0]}" if day[0].isdecimal() and len(day[0]) < 3 else name)
        words = day[1].get("text") or ""
        for pattern, replacement in _MARKUP:
            words = pattern.sub(replacement, words)
        # Older versions keep categories beside the text, each with its own short notes.
        categories = {key: notes for key, notes in day[1].items() if key != "text"}
        noted = [f"{key}: {', '.join(notes)}" for key, notes in categories.items() if isinstance(notes, dict) and notes]
        return at.entry("rednotebook", "\n\n".join([words.strip(), *noted]), when, tags=[*categories, *hashtags(words)])

    return source.each(((f"day {day[0][:2]}", day) for day in days), entry)
