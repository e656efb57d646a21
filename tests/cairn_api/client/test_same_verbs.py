"""One suite for `Memory` and both clients: a program moves between them by changing the line that opens it."""

import inspect
from datetime import UTC, date, datetime
from secrets import token_hex

import pytest
from anyio.from_thread import start_blocking_portal

from cairn_api.client import AsyncCairn, Cairn, RemoteMemory, every
from cairn_api.client.verbs import Verb
from reverie import Draft, Memory, Reverie
from reverie.errors import Forgotten, InvalidInput, NotFound, SharedCell, Stale, TooLarge
from reverie.records import Month, Occasion, Settings
from tests.support.disk import every_byte
from tests.support.server import SERVICE_TOKEN

_LOCAL_ONLY = {"import_entries", "reindex", "mark", "changed", "disclose", "conclude"}


class Awaited:
    """The async client, with each call awaited on one event loop."""

    def __init__(self, portal, target):
        self._portal, self._target = portal, target

    def __getattr__(self, name):
        found = getattr(self._target, name)
        if name == "memory":
            return lambda user: Awaited(self._portal, found(user))
        return (lambda *args, **kwargs: self._portal.call(lambda: found(*args, **kwargs))) if callable(found) else found


@pytest.fixture(scope="module")
def library(service, embedder):
    with Reverie.open(service.store, embedder=embedder) as reverie:
        yield reverie


@pytest.fixture(scope="module", params=["library", "sync", "async"])
def door(request, service, library):
    if request.param == "library":
        yield library
    elif request.param == "sync":
        with Cairn(service.url, SERVICE_TOKEN) as cairn:
            yield cairn
    else:
        with (
            start_blocking_portal() as portal,
            portal.wrap_async_context_manager(AsyncCairn(service.url, SERVICE_TOKEN)) as cairn,
        ):
            yield Awaited(portal, cairn)


@pytest.fixture
def memory(door):
    return door.memory(f"ann+{token_hex(4)}|x@example.org")


@pytest.fixture
def life(memory):
    texts = {
        "2026-03-01": "My sister Odile came for tea. My home is in Utrecht.",
        "2026-03-02": "I promised Odile I'd return her ladder on 6 March.",
        "2026-03-03": "Lunch with Odile. She told me about her new job.",
    }
    assert memory.observe_many(Draft(text, day, tags=["home"]) for day, text in texts.items()).added == 3
    return memory


def test_the_client_has_every_verb_and_takes_the_same_arguments_without_a_name():
    verbs = {name: verb for name, verb in inspect.getmembers(RemoteMemory) if isinstance(verb, Verb)}
    local = {name for name, _ in inspect.getmembers(Memory, inspect.isfunction) if not name.startswith("_")}

    assert (local - verbs.keys(), verbs.keys() - local) == (_LOCAL_ONLY, {"ask", "brief"})
    for name in local & verbs.keys():
        parameters = list(inspect.signature(getattr(Memory, name)).parameters.values())[1:]
        assert verbs[name].positional == tuple(one.name for one in parameters if one.kind != one.KEYWORD_ONLY), name


def test_every_read_gives_the_records_that_the_library_gives(life, library):
    local, day, now = library.memory(life.user), date(2026, 3, 6), datetime(2026, 3, 6, tzinfo=UTC)
    entry = local.entries().items[0]
    agenda = [Occasion("Coffee", ["Odile"], id="e1")]
    reads = [
        lambda one: one.recall("Where do I live?", limit=2, now=now, since="2026-01-01"),
        lambda one: one.answer("Where do I live?", now=now).hits,
        lambda one: one.entry(entry.id),
        lambda one: one.entries(since=date(2026, 3, 2), until=now).items,
        lambda one: one.cell(entry.cells[0].id),
        lambda one: one.cells(q="ladder").items,
        lambda one: one.cells(q="odile", entry_id=entry.id).items,
        lambda one: one.overview("Odile").sections,
        lambda one: one.notices(date=day),
        lambda one: one.noticed(agenda, date=day, timezone="Europe/Amsterdam"),
        lambda one: one.people().items,
        lambda one: one.person("my sister"),
        lambda one: one.plan_forget("Odile").matches,
        lambda one: one.audit().items,
    ]

    for place, read in enumerate(reads):
        assert read(life) and read(life) == read(local), place
    assert life.timeline() == [Month("2026-03", 3)]


def test_a_source_id_updates_its_entry_until_it_is_forgotten(memory):
    first = memory.put(Draft("Tea.", source_id="a", author="Bo"))
    second = memory.put(Draft("Coffee.", source_id="a"))

    assert (first.added, second.added, second.scrubbed, second.entry.id) == (True, False, True, first.entry.id)
    assert memory.forget_entry(first.entry.id).entries_deleted == 1
    with pytest.raises(Forgotten):
        memory.observe("Tea.", source_id="a")
    assert memory.observe("Tea.", source_id="a", force=True).text == "Tea."


def test_an_edit_changes_only_what_is_given_and_refuses_a_stale_version(memory):
    entry = memory.observe("Tea.", author="Bo", tags=["drink"])

    edited = memory.edit(entry.id, text="Coffee.", author=None, version=entry.version).entry

    assert (edited.text, edited.author, edited.tags) == ("Coffee.", "Bo", ("drink",))
    with pytest.raises(Stale):
        memory.edit(entry.id, text="Milk.", version=entry.version)
    assert memory.edit(entry.id, author="").entry.author is None


def test_a_topic_and_a_shared_cell_are_forgotten(memory, service):
    name = "Zel" + token_hex(6).translate(str.maketrans("0123456789", "ghijklmnop"))
    memory.observe(f"It rained. {name} sold me a kayak.")
    cell = memory.observe(f"It rained. {name} sold me a tent.").cells[0]
    with pytest.raises(SharedCell) as refusal:
        memory.forget_cell(cell.id)
    assert refusal.value.count == 2 and name.encode().lower() in every_byte(service.store)

    assert memory.forget_cell(cell.id, everywhere=True).entries_changed == 2
    assert memory.forget([match.ref for match in memory.plan_forget(name).matches]).scrubbed

    assert name.encode().lower() not in every_byte(service.store)


def test_the_owners_word_on_a_notice_and_a_person_holds(life):
    [notice] = life.notices(date="2026-03-06")

    assert life.correct_notice(notice.id, snoozed_until=date(2099, 1, 1)).snoozed_until == date(2099, 1, 1)
    assert life.correct_notice(notice.id, state="done").state == "done"
    assert life.correct_person("Odile", muted=True).muted and life.notices(date="2026-03-06") == []


def test_recall_and_lists_filter_by_tag_and_author(life):
    note = life.observe("Odile likes tea.", author="Bo", tags=["home", "drink"])

    assert life.entries(tags=["home", "drink"]).items == life.entries(author="bo").items == [note]
    assert [hit.entry_id for hit in life.recall("Odile", tags=["drink"])] == [note.id]
    assert life.entries(author="").total == 3


def test_private_entries_stay_out_when_asked(memory):
    memory.observe("I promised my friend Odile I'd call on 6 March.", occurred_at="2026-03-02", private=True)

    for read in [
        lambda **asked: memory.recall("Odile", **asked),
        lambda **asked: memory.answer("Who is Odile?", **asked).hits,
        lambda **asked: memory.overview(**asked).entries,
        lambda **asked: memory.notices(date="2026-03-06", **asked),
        lambda **asked: memory.people(**asked).items,
        lambda **asked: memory.plan_forget("Odile", **asked).matches,
    ]:
        assert read() and not read(include_private=False)
    with pytest.raises(NotFound):
        memory.person("Odile", include_private=False)


def test_every_follows_the_pages(life):
    assert [entry.occurred_at.day for entry in every(life.entries, limit=2)] == [3, 2, 1]


def test_an_export_restores_an_erased_person(life, door):
    assert life.set_timezone("Asia/Tokyo") == Settings("Asia/Tokyo")
    life.observe("One line\u2028and another.")
    before, lines = life.entries().items, list(life.export())

    assert life.user in door.users() and life.erase().entries_deleted == 4 and life.user not in door.users()

    assert life.restore(lines, dry_run=True).added == 4 and life.entries().total == 0
    assert life.restore(lines).added == 4
    assert (life.entries().items, life.settings()) == (before, Settings("Asia/Tokyo"))


def test_bad_input_raises_the_same_errors(memory, door):
    kept = memory.observe("Tea.")
    for error, attempt in [
        (InvalidInput, lambda: memory.observe("Tea.", occurred_at="2026-02-30")),
        (InvalidInput, lambda: memory.observe("\ud800")),
        (InvalidInput, lambda: memory.observe("Tea.", tags="drink")),
        (InvalidInput, lambda: memory.entries(limit=0)),
        (InvalidInput, lambda: door.memory("../ann")),
        (TooLarge, lambda: memory.recall("a" * 4001)),
        (TypeError, lambda: memory.observe("Tea.", privat=True)),
        ((TypeError, InvalidInput), lambda: memory.entries(taag="work")),
        *((NotFound, lambda id=id: memory.forget_entry(id)) for id in ("0" * 16, "", "..", "../..", "a?b#c", "%2e%2e")),
    ]:
        with pytest.raises(error):
            attempt()
    assert memory.entries().items == [kept]
