"""Every format that was ever written opens whole, and the migrations build exactly the tables."""

import json
import shutil
from pathlib import Path

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from reverie import Reverie
from reverie.admin.doctor import examine
from reverie.admin.tokens import Tokens
from reverie.errors import Forgotten
from reverie.recall.analysis import ANALYSIS_VERSION
from reverie.store import schema
from reverie.store.tables import metadata
from tests.reverie.store.make_fixture import FORMATS, readings


@pytest.fixture(params=schema.REVISIONS)
def written(request, location):
    """Puts the fixture of each format in place, and gives what was in it."""
    fixture = FORMATS / request.param
    if location.startswith("postgresql"):
        with psycopg.connect(location) as connection:
            connection.execute((fixture / "postgres.sql").read_bytes())
        return json.loads((fixture / "postgres.json").read_bytes())
    shutil.copytree(fixture / "store", Path(location))
    return json.loads((fixture / "sqlite.json").read_bytes())


def without_new_fields(new, old):
    if isinstance(old, dict):
        return {name: without_new_fields(new[name], old[name]) for name in old}
    return [without_new_fields(*pair) for pair in zip(new, old, strict=True)] if isinstance(old, list) else new


@pytest.mark.parametrize("analyses_later", [0, 1])
def test_a_store_of_each_format_opens_whole(written, location, embedder, monkeypatch, analyses_later):
    monkeypatch.setattr("reverie.recall.analysis.ANALYSIS_VERSION", ANALYSIS_VERSION + analyses_later)

    with Reverie.open(location, embedder=embedder) as reverie:
        memory = reverie.memory("yusuf")
        assert memory.recall("Which city do I live in?")[0].source_id == "home"
        assert memory.recall("cold water")[0].text == "Went swimming. […] The water was cold."
        assert without_new_fields(readings(reverie), written["readings"]) == written["readings"]
        assert [Tokens(reverie.store).owner(token) for token in written["tokens"].values()] == list(written["tokens"])
        for source_id in ("cut", "deleted"):
            with pytest.raises(Forgotten):
                memory.observe("Back again.", source_id=source_id)
        assert memory.cell(memory.observe("Had a migraine.").cells[0].id).count == 3
        assert not any(examine(reverie.scope("yusuf"))), "what ranking stores has changed: raise ANALYSIS_VERSION"


def test_the_migrations_build_exactly_the_tables(reverie):
    with reverie.store.catalog() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_every_migration_is_listed():
    newest_first = ScriptDirectory(str(schema.migrations_folder())).walk_revisions()
    assert tuple(script.revision for script in newest_first)[::-1] == schema.REVISIONS
