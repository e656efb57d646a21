"""Writes a small store in today's format, which every later version must open whole.

    python -m tests.reverie.store.make_fixture

Run it once for each new migration. The fixture of a released format is never made again.
"""

import re
import shutil
import subprocess
from pathlib import Path

from pydantic_core import to_json, to_jsonable_python

from reverie import Reverie
from reverie.admin.tokens import SERVICE, Tokens
from reverie.store.schema import REVISIONS
from tests.support.postgres import Postgres, programs

FORMATS = Path(__file__).with_name("formats")
USERS = ("yusuf", "Ann@example.org")


def readings(reverie):
    """All that each user can read."""
    memories = {user: reverie.memory(user) for user in reverie.users()}
    verbs = ("entries", "cells", "audit", "settings")
    return to_jsonable_python({user: {verb: getattr(one, verb)() for verb in verbs} for user, one in memories.items()})


def _fill(location):
    with Reverie.open(location) as reverie:
        memory = reverie.memory(USERS[0])
        memory.set_timezone("Europe/Amsterdam")
        home = memory.observe("My home is in Utrecht near the canal.", occurred_at="2026-03-14", source_id="home")
        memory.observe("Had a migraine.", occurred_at="1969-07-20T20:17-05:00", private=True)
        memory.observe("Had a migraine. 王芳 brought tea.", author="Yusuf", tags=["health", "café"])
        memory.observe(" ".join(f"On day {day} of the voyage we mended the sails." for day in range(20)))
        cut = memory.observe("Went swimming. My locker code is 7xk41q. The water was cold.", source_id="cut")
        memory.forget_cell(cut.cells[1].id)  # its vector is still to come
        memory.forget_entry(memory.observe("A thing to forget.", source_id="deleted").id)
        memory.disclose({home.id: [home.cells[0].id]}, since=memory.mark(), model="a-model", action="briefing")
        reverie.memory(USERS[1]).observe("My home is in Leeds.")
        tokens = {owner: Tokens(reverie.store).issue(owner).token for owner in (*USERS, SERVICE)}
        return to_json({"tokens": tokens, "readings": readings(reverie)}, indent=1) + b"\n"


def main():
    folder = FORMATS / REVISIONS[-1]
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    (folder / "sqlite.json").write_bytes(_fill(folder / "store"))
    with Postgres() as server:
        url = server.new_database()
        (folder / "postgres.json").write_bytes(_fill(url))
        dump = subprocess.check_output([programs() / "pg_dump", "--inserts", "--no-owner", url], text=True)
    (folder / "postgres.sql").write_text(
        re.sub(r"(?m)^(--.*|\\.*|)\n", "", dump)
    )  # without comments or psql's commands


if __name__ == "__main__":
    main()
