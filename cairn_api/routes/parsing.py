"""Parsing and checking a JSON body in a thread, so that a large one holds up nobody else."""

import json
import re
from collections.abc import Callable
from itertools import islice
from typing import Any

from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError

from reverie.errors import TooLarge

MAX_TOKENS = 1_000_000
"""Strings, commas and opening brackets in a body. The longest list of refs that fits in one has fewer."""

_TOKEN = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|[,\[{]', re.DOTALL)

Check = Callable[[Any], tuple[Any, list[dict[str, Any]]]]
"""Gives the body's model, and the faults that were found."""


class CheckedRequest(Request):
    """Its `json` is the checked model, which FastAPI then takes as it is."""

    def __init__(self, request: Request, check: Check) -> None:
        super().__init__(request.scope, request.receive)
        self._check = check

    async def json(self) -> Any:
        return await run_in_threadpool(_checked, await self.body(), self._check)


def _checked(body: bytes, check: Check) -> Any:
    # The parser keeps the interpreter's lock until it is done, even in a thread, so its work is bounded first.
    if len(body) > MAX_TOKENS and any(islice((True for _ in _TOKEN.finditer(body)), MAX_TOKENS, None)):
        raise TooLarge(f"The body has too many values; the limit is about {MAX_TOKENS // 2:,}.")
    model, faults = check(json.loads(body))
    if faults:
        raise RequestValidationError(faults)
    return model
