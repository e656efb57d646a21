"""What the drills share."""

import random
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import httpx2

from tests.support.server import SERVICE_TOKEN

_WHO = ("I", "My sister", "The neighbour", "Our landlord", "A colleague", "The dentist", "My father", "The coach")
_DID = ("repaired", "ordered", "lost", "painted", "borrowed", "sold", "photographed", "returned", "cleaned", "found")
_WHAT = ("the bicycle", "a piano", "the roof", "two lamps", "a passport", "the boat", "an old map", "the kettle")
_WHERE = ("at the market", "near the station", "in the garden", "before lunch", "during the storm", "after work")


class Broken(Exception):
    """A promise did not hold."""


@dataclass(slots=True)
class Result:
    figures: dict[str, float] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)


def connect(url: str, token: str = SERVICE_TOKEN) -> httpx2.Client:
    """Rooted at `/v1/users/`. It speaks plain HTTP, so it need not read the certificates."""
    headers = {"Authorization": f"Bearer {token}"}
    return httpx2.Client(
        base_url=f"{url}/v1/users/",
        headers=headers,
        timeout=120,
        trust_env=False,
        verify=False,
        limits=httpx2.Limits(max_connections=None),
    )


def answer(response: httpx2.Response, *expected: int) -> Any:
    if response.status_code not in (expected or (200, 201, 202)):
        request = response.request
        raise Broken(f"{request.method} {request.url.path} gave {response.status_code}: {response.text[:200]}")
    return response.json()


def sentence(chance: random.Random) -> str:
    return " ".join(chance.choice(part) for part in (_WHO, _DID, _WHAT, _WHERE)) + "."


def timed_recall(client: httpx2.Client, user: str, query: str) -> float:
    seconds, hits = timed(lambda: answer(client.post(f"{user}/recall", json={"query": query}))["hits"])
    if not hits:
        raise Broken(f"A recall for {user} found nothing.")
    return seconds


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    began = time.perf_counter()
    result = work()
    return time.perf_counter() - began, result


def percentiles(name: str, seconds: Sequence[float]) -> dict[str, float]:
    ordered = sorted(seconds)
    p99 = ordered[len(ordered) * 99 // 100]
    return {f"{name}, p50 ms": 1000 * statistics.median(ordered), f"{name}, p99 ms": 1000 * p99}
