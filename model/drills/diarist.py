"""A client that writes, edits and forgets at random, and knows what its memory must hold.

Each sentence carries a mark: a word that is used once, and names its user. So a mark that is missing is a lost write,
and one too many is a stale read, a revival or a leak.
"""

import random
import re
from typing import Any

import httpx2

from model.drills.common import Broken, answer, sentence

Marks = dict[str, frozenset[str]]
"""By source id."""

MARK = re.compile(r"zq[0-9]{3}x[0-9a-f]{10}")

_ENOUGH = 12  # entries, so that checking all of them stays cheap


class Diarist:
    """Several may share a user. One who has the user `alone` also erases that user now and then."""

    def __init__(self, seed: int, number: int, user: int, *, alone: bool) -> None:
        self._chance = random.Random(f"{seed} {number}")
        self._own, self._alone = f"d{number}-", alone
        self._kept: Marks = {}
        self._buried: list[str] = []
        self._in_doubt: Marks | None = None
        self.user = f"zq{user:03}x"
        self.forgotten: set[str] = set()
        self.acknowledged = self.unanswered = self.unanswered_but_done = 0

    def change(self, client: httpx2.Client) -> set[str]:
        """Make one change. Gives the marks that came or went."""
        before = _all(self._kept)
        adding = (self._add, self._add, self._add_several) if len(self._kept) < _ENOUGH else ()
        taking = (self._edit, self._delete, self._cut, self._forget_topic, self._send_again) if self._kept else ()
        erasing = self._alone and self._chance.random() < 0.02
        (self._erase if erasing else self._chance.choice([*adding, *taking]))(client)
        return before ^ _all(self._kept)

    def check_entries(self, client: httpx2.Client) -> None:
        """All that was acknowledged is there. A change that got no answer is there whole, or not at all."""
        listed = self._call(client, "GET", "/entries", params={"limit": 1000})["items"]
        found = {one["source_id"]: _marks(one["text"]) for one in listed if one["source_id"].startswith(self._own)}
        if self._in_doubt is not None:
            self.unanswered += 1
            self.unanswered_but_done += found == self._in_doubt
            self._settle(self._in_doubt if found == self._in_doubt else self._kept)
        if found != self._kept:
            lost, extra = _all(self._kept) - _all(found), _all(found) - _all(self._kept)
            raise Broken(f"{self.user} lost {sorted(lost)} and should not have {sorted(extra)}.")

    def check_recall(self, client: httpx2.Client, mark: str) -> None:
        hits = self._call(client, "POST", "/recall", json={"query": mark})["hits"]
        if any(mark in hit["text"] for hit in hits) != (mark in _all(self._kept)):
            raise Broken(f"A recall of {mark} is stale.")

    def browse(self, client: httpx2.Client) -> None:
        """One of the other ways of reading."""
        agenda = {"events": [{"title": sentence(self._chance)}], "send": False}
        readings = [("GET", path, None) for path in ("/cells", "/overview", "/audit")]
        method, path, body = self._chance.choice([*readings, ("POST", "/briefings", agenda)])
        self._call(client, method, path, 200, 409, json=body)  # a briefing gives up on a memory that keeps changing

    def _add(self, client: httpx2.Client) -> None:
        entry = self._new_entry()
        self._attempt(client, {**self._kept, entry["source_id"]: _marks(entry["text"])}, "POST", "/entries", json=entry)

    def _add_several(self, client: httpx2.Client) -> None:
        batch = [self._new_entry() for _ in range(4)]
        after = self._kept | {entry["source_id"]: _marks(entry["text"]) for entry in batch}
        self._attempt(client, after, "POST", "/entries/batch", json={"entries": batch})

    def _edit(self, client: httpx2.Client) -> None:
        entry, text = self._pick(client), self._new_entry()["text"]
        after = {**self._kept, entry["source_id"]: _marks(text)}
        self._attempt(client, after, "PATCH", f"/entries/{entry['id']}", json={"text": text})

    def _delete(self, client: httpx2.Client) -> None:
        entry = self._pick(client)
        self._attempt(client, self._without(_marks(entry["text"])), "DELETE", f"/entries/{entry['id']}")
        self._buried.append(entry["source_id"])

    def _cut(self, client: httpx2.Client) -> None:
        cell = self._chance.choice(self._pick(client)["cells"])
        self._attempt(client, self._without(_marks(cell["template"])), "DELETE", f"/cells/{cell['id']}")

    def _forget_topic(self, client: httpx2.Client) -> None:
        mark = self._chance.choice(sorted(_all(self._kept)))
        matches = self._call(client, "POST", "/forget/preview", json={"about": mark})["matches"]
        refs = [match["ref"] for match in matches if mark in match["text"]]
        self._attempt(client, self._without(frozenset([mark])), "POST", "/forget", json={"refs": refs})

    def _send_again(self, client: httpx2.Client) -> None:
        if self._buried:
            entry = {**self._new_entry(), "source_id": self._chance.choice(self._buried)}
            self._call(client, "POST", "/entries", 409, json=entry)

    def _erase(self, client: httpx2.Client) -> None:
        self._buried.clear()
        self._attempt(client, {}, "DELETE", "")

    def _new_entry(self) -> dict[str, str]:
        first, second, name = (f"{self._chance.getrandbits(40):010x}" for _ in range(3))
        text = " ".join(f"{sentence(self._chance)[:-1]} with {self.user}{mark}." for mark in (first, second))
        return {"source_id": self._own + name, "text": text}

    def _pick(self, client: httpx2.Client) -> Any:
        source_id = self._chance.choice(sorted(self._kept))
        found = self._call(client, "GET", "/entries", params={"source_id": source_id})["items"]
        if not found:
            raise Broken(f"{self.user} lost {source_id}.")
        return found[0]

    def _without(self, marks: frozenset[str]) -> Marks:
        return {source_id: own - marks for source_id, own in self._kept.items() if own - marks}

    def _attempt(self, client: httpx2.Client, after: Marks, method: str, path: str, **request: Any) -> None:
        self._in_doubt = after
        self._call(client, method, path, **request)
        self.acknowledged += 1
        self._settle(after)

    def _settle(self, marks: Marks) -> None:
        self.forgotten |= _all(self._kept) - _all(marks)
        self._kept, self._in_doubt = marks, None

    def _call(self, client: httpx2.Client, method: str, path: str, *expected: int, **request: Any) -> Any:
        response = client.request(method, self.user + path, **request)
        seen = _marks(response.text)
        if foreign := {mark for mark in seen if not mark.startswith(self.user)}:
            raise Broken(f"{self.user} was shown another user's {sorted(foreign)}.")
        if revived := seen & self.forgotten:
            raise Broken(f"{method} {path} showed {sorted(revived)}, which was forgotten.")
        return answer(response, *expected)


def _marks(text: str) -> frozenset[str]:
    return frozenset(MARK.findall(text))


def _all(marks: Marks) -> set[str]:
    return {mark for own in marks.values() for mark in own}
