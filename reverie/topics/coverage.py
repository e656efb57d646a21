"""Everything that a topic covers: its mentions first, then what they lead to."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import compress, groupby, pairwise
from operator import itemgetter, not_
from typing import Literal

import regex

from reverie.life import Life, Mention, ReadEntry
from reverie.life.entries import form
from reverie.life.names import name_of
from reverie.life.people import Person
from reverie.reading.marks import Kind
from reverie.reading.relations import RELATIVES, gender_of, is_kin, words_for
from reverie.text import Span, overlapping
from reverie.text.folding import Folded, fold
from reverie.text.grammar import TITLES, Gender
from reverie.text.phrases import places
from reverie.text.words import written_words
from reverie.topics import aliases, links, nicknames, pronouns, variants
from reverie.topics.episodes import Episode
from reverie.topics.finding import Clue, Clues, Finding
from reverie.topics.implied import Implied
from reverie.topics.mentions import Target, every_mention, mentions, target_of
from reverie.topics.nearness import Meaning, is_small
from reverie.topics.wording import Topic, may_be_name, names_a_topic, read_topic

_TWO_NAMES = regex.compile(r"(\p{L}[^()]*?) ?\((?:aka )?(\p{Lu}[^()\s]*)\)")
_MADE_UP = regex.compile(r"[0-9a-f]{16}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}")
_ONE_PERSON = regex.compile(r"\p{Lu}\S+|(?i:my) \S+")
_LIST = regex.compile(r",? (?:and|or) |, ")


def cover(about: str, life: Life, meaning: Meaning | None) -> list[Finding]:
    """Every sentence, tag, author and source id that `about` covers, in entry order."""
    coverage = Coverage(life)
    for topic in _topics(read_topic(about), life):
        coverage.follow(target_of(topic, life), meaning)
    return list(coverage.findings())


def _topics(topic: Topic, life: Life) -> list[Topic]:
    """ "Sam and Priya" and "Vikram (Vik)" are two topics each, and "salt and pepper" and "the trip (Rome)" one."""
    both = _TWO_NAMES.fullmatch(topic.written)
    if both and all(map(may_be_name, both[1].split())) and all(map(names_a_topic, both.groups())):
        return [read_topic(name) for name in both.groups()]
    parts = _LIST.split(topic.asked)
    if len(parts) > 1 and all(_ONE_PERSON.fullmatch(part) and names_a_topic(part) for part in parts):
        found = sum(1 for _ in life.places(topic.words))
        topics = [read_topic(part) for part in parts]
        if all(sum(1 for _ in life.places(each.words)) > found for each in topics) or not found:
            return topics
    return [topic]


class Coverage:
    """The sentences found so far. Each keeps its first reason, unless a certain one comes later."""

    def __init__(self, life: Life) -> None:
        self.life = life
        self._clues: dict[tuple[int, Span], Clue] = {}
        self._of_this_topic: set[tuple[int, Span]] = set()
        self._spans: dict[tuple[int, Span], list[Span]] = defaultdict(list)
        self._labels: list[tuple[tuple[str, ...], str, bool]] = []
        self._identifiers: list[Target] = []

    def follow(self, target: Target, meaning: Meaning | None) -> None:
        topic, life = target.topic, self.life
        self._of_this_topic = set()
        direct = every_mention(target, life)
        if target.is_name:
            direct = list(self._doubting_namesakes(direct, links.people_meant(target, life)))
        # "The dog" leads on as "my dog" does. Other doubtful mentions come last, so that nothing is inferred from them.
        leads = [clue.certain or (target.kind == "relation" and not clue.is_stray) for _, clue in direct]
        self._add(compress(direct, leads))
        self._labels += [(spelling, f"is “{topic.written}”", True) for spelling in target.spellings]
        if target.kind == "identifier":
            self._identifiers.append(target)
        elif target.kind == "relation" or target.is_name:
            self._follow_name(target, [Mention(index, clue.span) for index, clue in direct if clue.certain], meaning)
        else:
            self.follow_words(target)
            self._follow_meaning(topic, meaning)
            self._add([] if meaning else variants.rarest_word(target, life))
            self._add(list(pronouns.about_something(self._by_entry(), life)))
        self._add(list(_belonging(direct, life)))
        self._add(compress(direct, map(not_, leads)))

    def follow_words(self, target: Target) -> None:
        """What a subject's own words cover, in any form and order."""
        self._add(variants.word_variants(target, self.life))
        self._add(variants.area_words(target, self.life))
        for relation in RELATIVES.get(fold(target.topic.written), ()):
            self._follow_relatives(relation)

    @property
    def sentences(self) -> Collection[tuple[int, Span]]:
        """Those of the topic that is being followed."""
        return self._of_this_topic

    def findings(self) -> Iterator[Finding]:
        by_entry = self._by_entry()
        for index, entry in enumerate(self.life.entries):
            for span in sorted(by_entry.get(index, ())):
                clue = self._clues[index, span]
                ties = (clue.span, *self._spans[index, span])
                within = [Span(max(span.start, one.start), min(span.end, one.end)) for one in ties]
                yield Finding(entry, "sentence", span, span.of(entry.text), clue.reason, clue.certain, within)
            for tag in entry.stored.tags:
                yield from self._label(entry, "tag", tag)
            if entry.stored.author:
                yield from self._label(entry, "author", entry.stored.author)
            if self._may_name_it(entry):
                yield from self._label(entry, "source_id", entry.stored.source_id)

    def _follow_name(self, target: Target, certain: list[Mention], meaning: Meaning | None) -> None:
        topic, life = target.topic, self.life
        who = aliases.identity(target, certain, life, meaning)
        for name, reason in who.other_names.items():
            self._add(self._without_namesakes(aliases.name_clues(name, reason, life), who.people))
            self._labels.append((tuple(written_words(fold(name))), reason, False))
        for relation, role in who.relations.items():
            self._follow_relation(target, relation, role, who.words)
        self._add(links.under_every_name(who.people, topic.asked, life))
        self._add(links.under_every_name(nicknames.by_another_name(who.people, life), topic.asked, life, "may be"))
        for name in filter(str.isalpha, who.names):
            found = variants.name_variants(name, life)
            found = self._without_namesakes(found, who.people)
            self._add((index, clue._replace(certain=clue.certain and name == topic.written)) for index, clue in found)

        sort = "person" if who.relations or topic.title else name_of(life, form(topic.written)).sort
        if sort == "person" and who.names:
            self._add(self._without_namesakes(variants.initials(who.names[0], life), who.people))
        if sort != "place":
            own = who.words.union(*map(words_for, who.relations))
            gender = _gender(topic, who.relations)
            self._add(list(pronouns.about_someone(self._by_entry(), own, gender, life)))
        if sort != "person":
            self._add(list(pronouns.about_something(self._by_entry(), life)))

        # To an embedder one person's name is much like another's, and so is one relative.
        if (sort == "place" and topic.written.isascii()) or (topic.is_relation and not is_kin(topic.relation)):
            self._follow_meaning(topic, meaning)
        elif sort == "person" and meaning and self.sentences and is_small(life):
            self._add(list(Implied(topic, who.people, life, meaning, self.sentences).clues()))

    def _doubting_namesakes(self, clues: Clues, people: list[Person]) -> Clues:
        for index, clue in clues:
            other = links.namesake(people, self.life.entries[index], clue.span, self.life)
            doubt = other and Clue(clue.span, f"seems to be {other.name}, who is someone else", is_stray=True)
            yield index, doubt or clue

    def _without_namesakes(self, clues: Clues, people: list[Person]) -> Clues:
        life = self.life
        return (one for one in clues if not links.namesake(people, life.entries[one[0]], one[1].span, life))

    def _follow_meaning(self, topic: Topic, meaning: Meaning | None) -> None:
        if meaning:
            self._add(list(Episode(topic, self.life, meaning, self.sentences).clues()))

    def _follow_relatives(self, relation: str) -> None:
        self._add(aliases.relation_clues(relation, set(), f"mentions your {relation}", self.life))
        for name in aliases.names_of(relation, relation, self.life):
            self._add(aliases.name_clues(name, f"“{name}” is introduced as your {relation}", self.life))

    def _follow_relation(self, target: Target, relation: str, role: str, names: set[str]) -> None:
        written = target.topic.written
        if target.kind == "relation":
            if target.topic.is_one_of_many:
                return
            reason, names = f"may mean your {written}", set()
        else:
            reason = f"your {role or relation} is {written}"
        self._add(aliases.relation_clues(relation, names, reason, self.life, role, but=fold(written)))
        self._labels.append(((relation,), reason, False))
        for later in aliases.later_relations(relation, self.life):
            self._add(aliases.relation_clues(later, names, f"your {later} may be the same person", self.life))

    def _add(self, clues: Clues) -> None:
        for index, clue in clues:
            for sentence in self.life.entries[index].sentences_over(clue.span):
                known = self._clues.get((index, sentence))
                self._of_this_topic.add((index, sentence))
                self._spans[index, sentence].append(clue.span)
                if known is None or (clue.certain and not known.certain):
                    self._clues[index, sentence] = clue

    def _by_entry(self) -> dict[int, set[Span]]:
        found = defaultdict(set)
        for index, sentence in self._clues:
            found[index].add(sentence)
        return dict(found)

    def _may_name_it(self, entry: ReadEntry) -> bool:
        """Whether its source id is worth a closer look. One that was made up holds a word only by chance."""
        plain = entry.stored.source_id.lower() if entry.stored.source_id.isascii() else fold(entry.stored.source_id)
        has_letters = self._identifiers or any(spelling[0] in plain for spelling, _, _ in self._labels)
        return bool(has_letters) and plain != entry.id and not _MADE_UP.search(plain)

    def _label(self, entry: ReadEntry, part: Literal["tag", "author", "source_id"], label: str) -> Iterator[Finding]:
        text = Folded(f"#{label}")  # a tag runs its words together as a hashtag does
        clues = [clue for target in self._identifiers for clue in mentions(target, text)]
        for spelling, reason, certain in self._labels:
            for place in places(spelling, text):
                said = f"the {part.replace('_', ' ')} {place.doubt or reason}" if certain else reason
                clues.append(Clue(place.span, said, certain and not place.doubt))
        if clues:
            best = max(clues, key=lambda clue: clue.certain)
            yield Finding(entry, part, None, label, best.reason, best.certain)


def _belonging(direct: Sequence[tuple[int, Clue]], life: Life) -> Clues:
    """What stands under a heading that names the topic, and the rest of a quotation or a line that it is part of."""
    for index, clues in groupby(direct, key=itemgetter(0)):
        entry, reached = life.entries[index], 0
        named = sorted(clue.span for _, clue in clues if clue.certain)
        for heading in entry.marks(Kind.HEADING):
            if heading.last > reached and overlapping(named, heading.span):
                reached = heading.last
                yield index, Clue(heading.other, "stands under a heading that names it")
        said = sorted({sentence for span in named for sentence in entry.sentences_over(span)})
        for quotation in entry.marks(Kind.QUOTATION):
            if overlapping(said, quotation.span):
                yield index, Clue(quotation.span, "is part of the same quotation")
        for one, following in pairwise(entry.sentences if said and "\n" in entry.text else ()):
            if _runs_on(entry.text, one, following):
                other = following if overlapping(said, one) else one if overlapping(said, following) else None
                yield from [(index, Clue(other, "may be the same sentence, on another line"))] if other else ()


def _runs_on(text: str, one: Span, following: Span) -> bool:
    """A line that stops without a mark, above one that starts in lower case: either alone may say something else."""
    is_next_line = text[one.end : following.start].strip(" \t\r") == "\n"
    return is_next_line and text[one.end - 1].isalnum() and text[following.start].islower()


def _gender(topic: Topic, relations: Iterable[str]) -> Gender | None:
    genders = {TITLES.get(topic.title or ""), *map(gender_of, relations)} - {None}
    return genders.pop() if len(genders) == 1 else None
