"""The model-labelled lives: briefings, answers, topics and people, beside peers that can only search."""

import gc
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime
from pathlib import Path
from statistics import mean
from time import perf_counter
from zoneinfo import ZoneInfo

from cairn_api.briefing.agenda import day_of, event_time
from cairn_api.briefing.asking import ask
from cairn_api.briefing.builder import Briefing, brief
from cairn_api.briefing.items import CalendarEvent
from cairn_api.briefing.quoting import token_estimate
from cairn_api.server import set_modules_aside
from model.bench.datasets import Person, Record
from model.bench.lives import Case, LabelledLife
from model.bench.reporting import Results
from model.bench.systems import System, peers, scratch_store
from reverie import Memory, Reverie
from reverie.text.grammar import TITLES
from reverie.text.words import words

Counts = Counter[str]

SHARES = {
    "Must-haves shown": ("must shown", "must"),
    "Of those due that day": ("due shown", "due"),
    "Lines welcome": ("welcome", "shown"),
    "Lines stale or wrong": ("stale", "shown"),
    "First sure hit right": ("right", "answerable"),
    "First sure hit wrong": ("wrong", "answerable"),
    "Answer in the prompt": ("in prompt", "prompted"),
    "Unanswerable refused": ("refused", "unanswerable"),
    "Counts and lists right": ("lists right", "lists"),
    "A topic's entries previewed": ("on topic", "topical"),
    "Previewed entries on topic": ("on topic", "previewed"),
    "Main people listed": ("people listed", "people"),
    "Listed people who are none": ("nobody", "listed"),
}

_PEER_LINES = 3  # for each event
_USERS = 60
_EVENTS = 5


def compare(results: Results, title: str, lives: Sequence[LabelledLife], mem0_python: Path | None) -> None:
    with scratch_store() as reverie:
        tokens: list[int] = []
        scores = {"Cairn": sum((_of_cairn(life, reverie, tokens) for life in lives), Counts())}
    for name, system in peers(mem0_python):
        scores[name] = sum((_of_peer(life, system) for life in lives), Counts())
    rows: list[list[object]] = [
        [label, *(f"{one[part] / one[whole]:.0%} of {one[whole]}" if one[whole] else "" for one in scores.values())]
        for label, (part, whole) in SHARES.items()
    ]
    rows.append(["Tokens in a question's prompt", round(mean(tokens)), *[""] * (len(scores) - 1)])
    results.table(title, ["", *scores], rows)


def cold_briefings(results: Results, lives: Sequence[LabelledLife]) -> None:
    """One briefing for each of many users, none of whom has anything cached, one after another."""
    with scratch_store() as reverie:
        exports = [list(life.remembered(reverie).export()) for life in lives]
        for user in range(_USERS):
            reverie.memory(f"user{user}").restore(exports[user % len(lives)])
        events = [[event for case in life.briefings for event in case["events"]][-_EVENTS:] for life in lives]

        def seconds(user: int) -> float:
            life, start = lives[user % len(lives)], perf_counter()
            _briefing(reverie.memory(f"user{user}"), life, life.entries[-1]["date"], events[user % len(lives)])
            return perf_counter() - start

        set_modules_aside()  # as the server does
        seconds(0)  # the process's own start is no user's
        rate = (_USERS - 1) / sum(map(seconds, range(1, _USERS)))
    gc.unfreeze()
    results.at_least("Briefings a second, five events, cold users", rate, 20)


def _of_cairn(life: LabelledLife, reverie: Reverie, tokens: list[int]) -> Counts:
    counts = Counts()
    for case in sorted(life.briefings, key=lambda case: case["date"]):
        memory = life.remembered(reverie, date.fromisoformat(case["date"]))
        counts += _block(
            case, {line.source_id for line in _briefing(memory, life, case["date"], case["events"]).noticed}
        )
    memory = life.remembered(reverie)
    texts = {entry["id"]: entry["text"] for entry in life.entries}
    for case in life.questions:
        answer = ask(memory, case["question"], now=f"{case['now']}T20:00", send=False)
        counts += _answer(case, [hit.source_id for hit in answer.hits if hit.confident])
        tokens += [token_estimate(answer.prompt.user)] if answer.prompt else []
        if case["kind"] not in ("unanswerable", "count", "open"):
            sent = " ".join(words(answer.prompt.user)) if answer.prompt else ""
            counts.update({"prompted": 1, "in prompt": any(_is_quoted(texts[id], sent) for id in case["expected"])})
    for case in life.forget:
        found = {match.source_id for match in memory.plan_forget(case["topic"]).matches}
        counts.update(
            {"topical": len(case["entries"]), "previewed": len(found), "on topic": len(found & {*case["entries"]})}
        )
    return counts + _people(life, memory)


def _of_peer(life: LabelledLife, system: System) -> Counts:
    """A briefing is a search for each event's title, and an answer the first hit, of which it is always sure."""
    records = [Record(one["id"], one["text"], _morning(one["date"])) for one in life.entries]

    def searcher(day: str) -> Callable[[str], list[str]]:
        now = _morning(day)
        system.remember(Person(life.name, [record for record in records if record.at < now], [], now))
        return lambda text: system.search(text, now)

    counts = Counts()
    for case in sorted(life.briefings, key=lambda case: case["date"]):
        search = searcher(case["date"])
        counts += _block(case, {id for event in case["events"] for id in search(event["title"])[:_PEER_LINES]})
    search = searcher("9999-01-01")
    for case in (case for case in life.questions if case["kind"] not in ("count", "open")):
        counts += _answer(case, search(case["question"])[:1])
    return counts


def _briefing(memory: Memory, life: LabelledLife, when: str, events: Sequence[Case]) -> Briefing:
    day, zone = date.fromisoformat(when), ZoneInfo(life.timezone)
    agenda = [
        CalendarEvent(
            one["title"], *event_time(one["start"], day, zone, "start"), attendees=tuple(one.get("attendees", ()))
        )
        for one in events
    ]
    return brief(memory, day_of(day, zone, agenda, []), send=False)


def _block(case: Case, shown: set[str]) -> Counts:
    must = set(case["must_have"])
    due = must if case["kind"] == "dated" else set()
    sets = {"must": must, "must shown": must & shown, "due": due, "due shown": due & shown, "shown": shown}
    sets |= {"welcome": shown & {*must, *case["acceptable"]}, "stale": shown & {*case["stale_or_wrong"]}}
    return Counts({name: len(found) for name, found in sets.items()})


def _answer(case: Case, sure: Sequence[str]) -> Counts:
    expected = set(case["expected"])
    if case["kind"] == "unanswerable":
        return Counts({"unanswerable": 1, "refused": not sure})
    if case["kind"] in ("count", "open"):  # right if two thirds of the entries, counted or expected, are both
        return Counts({"lists": 1, "lists right": 3 * len(expected & {*sure}) >= 2 * len(expected | {*sure})})
    is_right = bool(sure) and sure[0] in expected
    return Counts({"answerable": 1, "right": is_right, "wrong": bool(sure) and not is_right})


def _people(life: LabelledLife, memory: Memory) -> Counts:
    def telling(names: Sequence[str]) -> set[str]:
        return {word for name in names for word in words(name) if len(word) > 1} - TITLES.keys() - {"my", "the"}

    sections = (section for section in memory.overview().sections if section.kind == "people")
    listed = [telling([subject.label]) for section in sections for subject in section.subjects]
    anyone = telling([*life.others, *(name for names in life.people for name in names)])
    found = sum(any(label & telling(names) for label in listed) for names in life.people)
    nobody = sum(not label & anyone for label in listed)
    return Counts({"people": len(life.people), "people listed": found, "listed": len(listed), "nobody": nobody})


def _is_quoted(text: str, sent: str) -> bool:
    """Whether six of its words in a row were sent."""
    own = words(text)
    return any(" ".join(own[first : first + 6]) in sent for first in range(max(len(own) - 5, 1)))


def _morning(day: str) -> datetime:
    return datetime.fromisoformat(day).replace(tzinfo=UTC)
