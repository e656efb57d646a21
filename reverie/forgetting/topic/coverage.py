"""Everything that a topic covers: its mentions first, then what they lead to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Literal

import regex

from reverie.forgetting.topic import aliases, pronouns, variants
from reverie.forgetting.topic.finding import Clue, Finding
from reverie.forgetting.topic.mentions import Target, mentions, target_of
from reverie.forgetting.topic.nearness import near_in_meaning
from reverie.forgetting.topic.wording import Topic, read_topic
from reverie.language import Meaning, Note
from reverie.language.blocks import quotations, sections
from reverie.language.corpus import Corpus, Mention
from reverie.language.folding import Folded, fold, words
from reverie.language.grammar import TITLES, Gender
from reverie.language.names import sort_of
from reverie.language.phrases import places
from reverie.language.relations import RELATIVES, gender_of, is_kin, words_for
from reverie.substrate import Span

_LIST = regex.compile(r",? (?:and|or) |, ")


def cover(about: str, notes: Sequence[Note], meaning: Meaning | None) -> list[Finding]:
    """Every sentence, tag and author that `about` covers, in entry order."""
    coverage = Coverage(Corpus(notes))
    for topic in _topics(read_topic(about), coverage.corpus):
        coverage.follow(target_of(topic, coverage.corpus), meaning)
    return list(coverage.findings())


def _topics(topic: Topic, corpus: Corpus) -> list[Topic]:
    """ "Sam and Priya" is two topics, and "salt and pepper" one."""
    parts = _LIST.split(topic.asked)
    if len(parts) > 1 and all(regex.fullmatch(r"\p{Lu}\S+|(?i:my) \S+", part) for part in parts):
        found = sum(1 for _ in corpus.places(topic.words))
        topics = [read_topic(part) for part in parts]
        if all(sum(1 for _ in corpus.places(each.words)) > found for each in topics) or not found:
            return topics
    return [topic]


class Coverage:
    """The sentences found so far. Each keeps its first reason, unless a certain one comes later."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self._clues: dict[tuple[int, Span], Clue] = {}
        self._labels: list[tuple[tuple[str, ...], str, bool]] = []
        self._identifiers: list[Target] = []

    def follow(self, target: Target, meaning: Meaning | None) -> None:
        topic, corpus = target.topic, self.corpus
        direct = [(index, clue) for index, text in enumerate(corpus.texts) for clue in mentions(target, text)]
        self._add((index, clue) for index, clue in direct if clue.certain)
        self._labels += [(spelling, f"is “{topic.written}”", True) for spelling in target.spellings]
        if target.kind == "identifier":
            self._identifiers.append(target)
        elif target.kind == "relation" or target.is_name:
            self._follow_name(target, [Mention(index, clue.span) for index, clue in direct if clue.certain], meaning)
        else:
            self._add(variants.word_variants(target, corpus))
            self._add(pronouns.about_something(self._by_note(), corpus))
            self._add(variants.area_words(target, corpus))
            for relation in RELATIVES.get(fold(topic.written), ()):
                self._follow_relatives(relation)
            self._follow_meaning(topic, meaning)
        self._add(list(_belonging(direct, corpus)))
        self._add(direct)  # last, so that nothing is inferred from a doubtful mention

    def findings(self) -> Iterator[Finding]:
        by_note = self._by_note()
        for index, note in enumerate(self.corpus.notes):
            for span in sorted(by_note.get(index, ())):
                clue = self._clues[index, span]
                within = Span(max(span.start, clue.span.start), min(span.end, clue.span.end))
                yield Finding(note.id, "sentence", span, span.of(note.text), clue.reason, clue.certain, within)
            for tag in note.tags:
                yield from self._label(note, "tag", tag)
            if note.author:
                yield from self._label(note, "author", note.author)

    def _follow_name(self, target: Target, certain: list[Mention], meaning: Meaning | None) -> None:
        topic, corpus = target.topic, self.corpus
        who = aliases.identity(target, certain, corpus)
        for name, reason in who.other_names.items():
            self._add(aliases.name_clues(name, reason, corpus))
            self._labels.append((tuple(words(fold(name))), reason, False))
        for relation, role in who.relations.items():
            self._follow_relation(target, relation, role, who.words)
        for name in filter(str.isalpha, who.names):
            found = variants.name_variants(name, corpus)
            self._add((index, clue._replace(certain=clue.certain and name == topic.written)) for index, clue in found)

        sort = "person" if who.relations or topic.title else sort_of(topic.written, certain, corpus)
        if sort == "person" and who.names:
            self._add(variants.initials(who.names[0], corpus))
        if sort != "place":
            own = who.words.union(*map(words_for, who.relations))
            self._add(list(pronouns.about_someone(self._by_note(), own, _gender(topic, who.relations), corpus)))
        if sort != "person":
            self._add(list(pronouns.about_something(self._by_note(), corpus)))

        # To an embedder one person's name is much like another's, and so is one relative.
        if (sort == "place" and topic.written.isascii()) or (topic.is_relation and not is_kin(topic.relation)):
            self._follow_meaning(topic, meaning)

    def _follow_meaning(self, topic: Topic, meaning: Meaning | None) -> None:
        if meaning:
            self._add(list(near_in_meaning(topic.asked, self.corpus, meaning, self._clues)))

    def _follow_relatives(self, relation: str) -> None:
        self._add(aliases.relation_clues(relation, set(), f"mentions your {relation}", self.corpus))
        for name in aliases.names_of(relation, relation, self.corpus):
            self._add(aliases.name_clues(name, f"“{name}” is introduced as your {relation}", self.corpus))

    def _follow_relation(self, target: Target, relation: str, role: str, names: set[str]) -> None:
        written = target.topic.written
        if target.kind == "relation":
            if len(target.topic.words) > 1 and "-" not in written:
                return  # "my best friend" is not every friend
            reason, names = f"may mean your {written}", set()
        else:
            reason = f"your {role or relation} is {written}"
        self._add(aliases.relation_clues(relation, names, reason, self.corpus, role))
        self._labels.append(((relation,), reason, False))
        for later in aliases.later_relations(relation, self.corpus):
            self._add(aliases.relation_clues(later, names, f"your {later} may be the same person", self.corpus))

    def _add(self, clues: Iterable[tuple[int, Clue]]) -> None:
        for index, clue in clues:
            for sentence in self.corpus.sentences_over(index, clue.span):
                known = self._clues.get((index, sentence))
                if known is None or (clue.certain and not known.certain):
                    self._clues[index, sentence] = clue

    def _by_note(self) -> dict[int, set[Span]]:
        found = defaultdict(set)
        for index, sentence in self._clues:
            found[index].add(sentence)
        return dict(found)

    def _label(self, note: Note, part: Literal["tag", "author"], label: str) -> Iterator[Finding]:
        text = Folded(f"#{label}")  # a tag runs its words together as a hashtag does
        clues = [clue for target in self._identifiers for clue in mentions(target, text)]
        for spelling, reason, certain in self._labels:
            for place in places(spelling, text):
                said = f"the {part} {place.doubt or reason}" if certain else reason
                clues.append(Clue(place.span, said, certain and not place.doubt))
        if clues:
            best = max(clues, key=lambda clue: clue.certain)
            yield Finding(note.id, part, None, label, best.reason, best.certain)


def _belonging(direct: Sequence[tuple[int, Clue]], corpus: Corpus) -> Iterator[tuple[int, Clue]]:
    """What stands under a heading that names the topic, and the rest of a quotation that its sentence has part of."""
    for index, clues in groupby(direct, key=itemgetter(0)):
        text = corpus.notes[index].text
        named = [clue.span for _, clue in clues if clue.certain]
        for heading, body in sections(text):
            if any(map(heading.overlaps, named)):
                yield index, Clue(body, "stands under a heading that names it")
        said = [sentence for span in named for sentence in corpus.sentences_over(index, span)]
        for quotation in quotations(text):
            if any(map(quotation.overlaps, said)):
                yield index, Clue(quotation, "is part of the same quotation")


def _gender(topic: Topic, relations: Iterable[str]) -> Gender | None:
    genders = {TITLES.get(topic.title or ""), *map(gender_of, relations)} - {None}
    return genders.pop() if len(genders) == 1 else None
