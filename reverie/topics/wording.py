"""Reading what the person asks to forget: "everything about my wife Marieke" names Marieke, a wife."""

from dataclasses import dataclass

import regex

from reverie.errors import InvalidInput
from reverie.life.entries import form
from reverie.reading.relations import CLOSE_RELATIONS, gender_of, is_close, relation_of
from reverie.text.folding import fold
from reverie.text.grammar import (
    ARTICLES,
    AUXILIARIES,
    FUNCTION_WORDS,
    IGNORED,
    MINE,
    NAME_PARTICLES,
    TITLES,
    WORDS_THAT_ARE_NAMES,
)
from reverie.text.languages import ENGLISH
from reverie.text.lexicon import lexicon
from reverie.text.words import written_words

_EMPTY = IGNORED - WORDS_THAT_ARE_NAMES - NAME_PARTICLES
_ALSO_NAMES = {word for word in IGNORED if word not in ENGLISH.function_words or len(word) == 1} - {"a", "i"}
_FRAME = regex.compile(
    r"""
    (?:please\s+)?(?:(?:forget|erase|delete|remove)\s+(?:about\s+)?)?
    (?: (?: (?:everything|anything|all|whatever|what|stuff|things)
            (?:\s+(?:that\s+)?(?:you|i)(?:['’]ve|\s+have)?\s+(?:ever\s+)?(?:know|remember|have|wrote|written|said))?
          | (?:(?:all|any|every|the|my)\s+)*(?:mentions?|references?|memory|memories|entries|notes|traces?) )
        \s+(?:about|of|on|regarding|concerning|mentioning|involving|(?:related|relating)\s+to|to\s+do\s+with|to|with)\s+
      | about\s+ )?
    (?P<topic>.*?)
    (?:,?\s+please)?
    """,
    regex.I | regex.X | regex.S,
)
_EDGES = " \"'“”‘’«»「」`.,;:!?。？！"
_POSSESSIVE = regex.compile(r"\.?['’][sS]$")
_EXPLAINED = regex.compile(r"(?P<name>[^(),]+?)(?: ?\(|, )(?:(?i:my|our) )?(?P<role>[^(),]+)\)?")
_OWNED = regex.compile(r"(?P<owner>\S+(?: \p{Lu}\S+)?)['’]s (?P<subject>.*\w.*)")
_SYMBOL = regex.compile(r"\p{So}")


@dataclass(frozen=True, slots=True)
class Topic:
    """`written` is the heart of the request, without a leading "my", title or relation; `words` is that, folded."""

    asked: str
    written: str
    words: tuple[str, ...]
    owned: bool = False
    title: str | None = None
    relation: str | None = None

    @property
    def owner(self) -> str | None:
        """The name or relation in "Zuri's asthma" and "my dad's leg"."""
        owned = _OWNED.fullmatch(self.written)
        return owned["owner"] if owned else None

    @property
    def whose(self) -> str | None:
        """The owner's form, by which the life knows them."""
        if not self.owner:
            return None
        relation = CLOSE_RELATIONS.get(fold(self.owner))
        return f"my {relation}" if relation else form(self.owner)

    @property
    def subject(self) -> str:
        """Without whose it is."""
        owned = _OWNED.fullmatch(self.written)
        return owned["subject"] if owned else self.written

    @property
    def is_relation(self) -> bool:
        """Whether it gives a relation and no name, as "my wife" does."""
        return self.relation is not None and relation_of(fold(self.written).split()[-1]) == self.relation

    @property
    def is_one_of_many(self) -> bool:
        """ "My best friend" is not every friend, whereas "my late wife" may well be "my wife"."""
        return " " in self.written and gender_of(self.relation or "") is None


def read_topic(about: str) -> Topic:
    asked = _FRAME.fullmatch(" ".join(about.split()).strip(_EDGES))["topic"].strip(_EDGES)
    topic = _parts(asked)
    if not topic.words or _says_nothing(topic):
        raise InvalidInput("That names no topic. Give a person, a place, a subject or a number, such as “my old job”.")
    return topic


def names_a_topic(about: str) -> bool:
    try:
        read_topic(about)
    except InvalidInput:
        return False
    return True


def _parts(asked: str) -> Topic:
    written, relation, title = _POSSESSIVE.sub("", asked), None, None
    if (explained := _EXPLAINED.fullmatch(written)) and (relation := relation_of(fold(explained["role"]).split()[-1])):
        written = explained["name"]
    parts = written.split()
    owned = len(parts) > 1 and fold(parts[0]) in MINE
    if owned or (len(parts) > 1 and parts[0].lower() in ARTICLES and not _is_set_phrase(parts)):
        parts = parts[1:]
    for index, part in enumerate(parts[:3]):
        role, rest = relation_of(fold(part).rstrip(",")), parts[index + 1 :]
        is_role = role is not None and (owned or (is_close(role) and len(parts) == 1))
        if is_role and (not rest or rest[0][0].isupper() or (len(rest) == 1 and may_be_name(rest[0]))):
            relation, parts, owned = role, rest or parts, owned and not rest
            break
    if len(parts) > 1 and fold(parts[0]).rstrip(".") in TITLES and may_be_name(parts[1]):
        title, parts = fold(parts[0]).rstrip("."), parts[1:]
    written = " ".join(parts)
    found = written_words(fold(written)) or _SYMBOL.findall(fold(written))
    if found and written.endswith(("+", "#")) and written[0].isalpha():
        found[-1] += written[len(written.rstrip("+#")) :]  # C++ is not C
    return Topic(asked, written, tuple(found), owned, title, relation)


def may_be_name(word: str) -> bool:
    plain = fold(word)
    return word[0].isupper() or plain in WORDS_THAT_ARE_NAMES or plain not in lexicon()


def _is_set_phrase(parts: list[str]) -> bool:
    """ "The Who" and "A 123" lose their sense with their first word."""
    return fold(parts[1]) in FUNCTION_WORDS or (parts[0] == "A" and parts[1][0].isdigit())


def _says_nothing(topic: Topic) -> bool:
    is_acronym = topic.written.isupper() and len(topic.written) > 1
    is_title = len(topic.words) > 1 and all(part.istitle() for part in topic.written.split())
    if is_acronym or is_title:
        return False
    is_a_name = topic.written.istitle() and topic.words[0] in AUXILIARIES | _ALSO_NAMES  # Can, D
    return not (is_a_name or topic.relation or topic.title) and all(word in _EMPTY for word in topic.words)
