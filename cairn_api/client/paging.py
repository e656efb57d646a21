"""Following `next_cursor` to the end."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from typing import ParamSpec

from reverie.records import Item, Page

Arguments = ParamSpec("Arguments")


def every(verb: Callable[Arguments, Page[Item]], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Iterator[Item]:
    """Each item of each page, as in `every(memory.entries, since="2026-01-01")`. It takes a `Memory`'s verbs too."""
    while True:
        page = verb(*args, **kwargs)
        yield from page.items
        if page.next_cursor is None:
            return
        kwargs["cursor"] = page.next_cursor


async def every_async(
    verb: Callable[Arguments, Awaitable[Page[Item]]], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> AsyncIterator[Item]:
    """`every`, for `async for`."""
    while True:
        page = await verb(*args, **kwargs)
        for item in page.items:
            yield item
        if page.next_cursor is None:
            return
        kwargs["cursor"] = page.next_cursor
