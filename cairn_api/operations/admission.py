"""Which requests run now, which wait, and which are turned away.

Each kind of work has a lane with threads of its own, so that one kind can't hold up another, and no user can fill a
lane. A request waits before its body is read, and without a thread.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import NamedTuple

from fastapi import HTTPException
from fastapi.concurrency import run_in_threadpool

from reverie import validation
from reverie.overview.asking import asks_for_overview

PATIENCE = 30.0
"""Seconds that a request waits for its turn."""


class Limits(NamedTuple):
    """How many requests may run at once, and how many may be under way: running or waiting."""

    running: int
    running_per_user: int
    under_way: int
    under_way_per_user: int


LIMITS = {
    "token": Limits(8, 8, 4096, 4096),
    "plain": Limits(32, 8, 1024, 128),
    "embedding": Limits(32, 8, 1024, 128),  # apart from the plain lane, since these wait while the model loads
    "bulk": Limits(8, 2, 256, 64),
    "import": Limits(4, 1, 128, 32),
    "export": Limits(32, 2, 256, 32),
    "model": Limits(256, 128, 512, 256),
}

LANE_OF = {
    **dict.fromkeys(("add_entry", "recall", "find_answer"), "embedding"),
    **dict.fromkeys(("add_entries", "add_sample_journal", "get_overview", "preview_forget", "find_noticed"), "bulk"),
    **dict.fromkeys(("ask", "make_briefing"), "model"),
    **dict.fromkeys(("list_notices", "correct_notice", "list_people", "get_person", "correct_person"), "embedding"),
    "import_files": "import",
    "export": "export",
}
"""By the name of the route. Every other route is plain."""

LANE_OF_TOOL = {
    tool: LANE_OF[route]
    for tool, route in {
        "remember": "add_entry",
        "recall": "recall",
        "answer": "find_answer",
        "overview": "get_overview",
        "preview": "preview_forget",
        "notices": "list_notices",
        "correct_notice": "correct_notice",
        "people": "list_people",
        "person": "get_person",
        "correct_person": "correct_person",
    }.items()
}
"""An MCP tool shares the lane of the route that does the same."""

THREADS = sum(limits.running for limits in LIMITS.values()) + 40  # the rest serve the page

_USER_BUSY = "This user has too many requests of this kind under way. Wait for some to finish."
_OVERLOADED = "The server has too many requests of this kind under way. Try again shortly."


@dataclass(slots=True)
class _Share:
    turns: asyncio.Semaphore
    under_way: int = 0


class Lane:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._turns = asyncio.Semaphore(limits.running)
        self._shares: dict[str, _Share] = {}
        self.running = 0
        self.under_way = 0

    @asynccontextmanager
    async def admit(self, user: str = "") -> AsyncIterator[None]:
        """Wait behind the user's own requests first, so that a user's backlog takes no place from anyone else."""
        share = self._shares.get(user) or _Share(asyncio.Semaphore(self._limits.running_per_user))
        if self.under_way >= self._limits.under_way:
            raise HTTPException(503, _OVERLOADED)
        if share.under_way >= self._limits.under_way_per_user:
            raise HTTPException(429, _USER_BUSY)
        deadline = asyncio.get_running_loop().time() + PATIENCE
        async with AsyncExitStack() as held:
            self._shares[user] = share
            share.under_way += 1
            self.under_way += 1
            held.callback(self._leave, user)
            for turns, refusal in ((share.turns, (429, _USER_BUSY)), (self._turns, (503, _OVERLOADED))):
                try:
                    async with asyncio.timeout_at(deadline):
                        await held.enter_async_context(turns)
                except TimeoutError:
                    raise HTTPException(*(refusal if user else (503, _OVERLOADED))) from None
            self.running += 1
            try:
                yield
            finally:
                self.running -= 1

    def _leave(self, user: str) -> None:
        self.under_way -= 1
        self._shares[user].under_way -= 1
        if not self._shares[user].under_way:
            del self._shares[user]


async def lane_of_question(question: str) -> str | None:
    """The overview's lane, for a question that the overview answers."""
    asked = await run_in_threadpool(asks_for_overview, question[: validation.MAX_QUERY_CHARS])
    return LANE_OF["get_overview"] if asked else None


def new_lanes() -> dict[str, Lane]:
    return {name: Lane(limits) for name, limits in LIMITS.items()}
