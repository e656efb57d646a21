"""A backend's morning: for each user, the day's events go in and a briefing comes out.

CAIRN_SERVICE_TOKEN=... python examples/morning.py http://127.0.0.1:8000
"""

import asyncio
import os
import sys

from cairn_api.client import AsyncCairn
from reverie.errors import ReverieError

AT_ONCE = 16


async def events_of(user: str) -> list[dict[str, object]]:
    """Your calendar goes here. Each `id` comes back as the `item_id` of the lines about that event."""
    return [{"id": f"{user}-1", "title": "Lunch with Joost", "start": "12:30", "attendees": ["Joost"]}]


async def deliver(user: str, text: str) -> None:
    """Your mail or push message goes here."""
    print(f"--- {user}\n{text}")


async def morning(url: str, token: str) -> int:
    """Gives the number of failures. One user's failure stops nobody else's briefing."""
    turns = asyncio.Semaphore(AT_ONCE)

    async def brief(cairn: AsyncCairn, user: str) -> bool:
        async with turns:
            try:
                day = await cairn.memory(user).brief(events=await events_of(user), instructions="Warm and brief.")
            except ReverieError as error:
                print(f"{user} failed: {error}", file=sys.stderr)
                return False
            if day.note:  # with no model, or one that failed, the person's own lines still come
                print(f"{user}: {day.note}", file=sys.stderr)
            await deliver(user, day.briefing or day.context_block)
            return True

    async with AsyncCairn(url, token) as cairn:
        done = await asyncio.gather(*(brief(cairn, user) for user in await cairn.users()))
    print(f"Briefed {sum(done)} of {len(done)} users.")
    return len(done) - sum(done)


if __name__ == "__main__":
    if len(sys.argv) != 2 or "CAIRN_SERVICE_TOKEN" not in os.environ:
        sys.exit(__doc__)
    sys.exit(bool(asyncio.run(morning(sys.argv[1], os.environ["CAIRN_SERVICE_TOKEN"]))))
