"""Languages as data: a TOML file each, or a folder of them, beside this one. Adding one adds the language.

A word list is one string, split at white space. `_` stands for a space within a phrase, and in a numbered list `/`
parts the words for one number. English explains every key; another language gives those that it has.
"""

import re
import tomllib
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Any

from reverie.text.folding import fold


class Language:
    def __init__(self, path: Path) -> None:
        self.code = path.stem
        self.data: dict[str, Any] = {}
        for file in sorted(path.glob("*.toml")) if path.is_dir() else [path]:
            for key, value in tomllib.loads(file.read_text("utf-8")).items():
                self.data[key] = self.data[key] | value if key in self.data else value
        self.function_words = self.words("ignored") | self.words("function_words")

    @cache  # noqa: B019 (a language stays as long as the process)
    def words(self, name: str, table: str = "words") -> frozenset[str]:
        return frozenset(self.numbered(name, table))

    def numbered(self, name: str, table: str, first: int = 0) -> dict[str, int]:
        """Each folded word of a list, with its place in it."""
        groups = fold(self.data.get(table, {}).get(name, "")).split()
        return {word.replace("_", " "): at for at, group in enumerate(groups, first) for word in group.split("/")}

    def has(self, trait: str) -> bool:
        return trait in self.data.get("traits", ())


LANGUAGES = {path.stem: Language(path) for path in sorted(Path(__file__).parent.glob("[a-z]*"))}
ENGLISH = LANGUAGES["en"]


@cache
def in_any_language(name: str, table: str = "words") -> frozenset[str]:
    return frozenset().union(*(language.words(name, table) for language in LANGUAGES.values()))


def language_of(words: Collection[str]) -> Language:
    """The language with the most function words among these folded ones. English takes a tie, and a single word."""
    distinct = set(words)
    counts = {language: len(distinct & language.function_words) for language in LANGUAGES.values()}
    counts[ENGLISH] = max(counts[ENGLISH], 1 if len(distinct) > 5 else 0)
    return max(counts, key=lambda language: (counts[language], language is ENGLISH))


@cache
def question_pattern(name: str) -> re.Pattern[str]:
    """How a question says `name`, in any language."""
    patterns = [one.data["questions"][name] for one in LANGUAGES.values() if name in one.data.get("questions", ())]
    return re.compile("|".join(patterns), re.I)
