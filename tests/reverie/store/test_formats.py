"""Every format that was ever written opens whole, and the migrations build exactly the tables."""

import inspect
import json
import pkgutil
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


class Counting:
    def __init__(self, embedder):
        self._embedder, self.name, self.load, self.loaded, self.texts = embedder, embedder.name, embedder.load, True, []

    def embed(self, texts):
        self.texts += texts
        return self._embedder.embed(texts)


def test_an_upgrade_reads_the_entries_and_embeds_none_again(written, location, embedder):
    with Reverie.open(location, embedder=(counting := Counting(embedder))) as reverie:
        memory = reverie.memory("yusuf")
        assert memory.cells(q="UTRECHT").total == 1
        assert "facts" in [section.kind for section in memory.overview().sections]
        memory.recall("voyage")

    assert counting.texts == ["Went swimming. […] The water was cold.", "voyage"]  # the first was still to come


def test_an_export_of_the_first_release_restores_whole(memory):
    lines = [json.loads(line) for line in (FORMATS / "0001" / "export.jsonl").read_text("utf-8").splitlines()]

    assert memory.restore(lines).skipped == 0

    restored, exported = ([line for line in each if line["type"] == "entry"] for each in (memory.export(), lines))
    assert without_new_fields(restored, exported) == exported
    with pytest.raises(Forgotten):
        memory.observe("Back again.", source_id="deleted")


def test_every_call_that_the_first_release_took_is_still_taken():
    """A parameter is written with `*` if it went by name only, and with `=` if it could be left out."""
    for path, parameters in json.loads((FORMATS / "0001" / "surface.json").read_bytes()).items():
        found = pkgutil.resolve_name(path)
        if parameters is not None:
            signature = inspect.signature(found)
            names = ["self"] * ("self" in signature.parameters) + parameters.split()
            in_order = [name.strip("=") for name in names if "*" not in name]
            assert list(signature.parameters)[: len(in_order)] == in_order, path
            signature.bind(**{name.strip("*="): None for name in names})
            signature.bind(**{name.strip("*"): None for name in names if "=" not in name})
