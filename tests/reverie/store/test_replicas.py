"""Several processes on one store, and the cache of caches that each keeps."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from reverie import Draft, Reverie, caches
from reverie.admin.doctor import examine
from reverie.errors import EmbedderMismatch, Stale
from reverie.recall.index import Index
from tests.support.waiting import eventually


class Renamed:
    """Another model of the same width. `meanwhile` runs once, in the middle of its next embedding."""

    name, loaded, meanwhile = "another-model", True, None

    def __init__(self, embedder):
        self._embedder = embedder

    def load(self):
        pass

    def embed(self, texts):
        work, self.meanwhile = self.meanwhile, None
        if work:
            work()
        return self._embedder.embed(texts)[:, ::-1].copy()


def texts(memory, query="locker code"):
    return [hit.text for hit in memory.recall(query)]


def test_a_replica_catches_up_by_the_change_and_not_by_a_rebuild(memory, replica, monkeypatch):
    memory.observe_many(Draft(f"Walked {number} miles.") for number in range(5))
    other = replica.memory("yusuf")
    other.recall("miles")
    loaded, update = [], Index.update
    monkeypatch.setattr(Index, "update", lambda *given: (loaded.append(len(given[1])), update(*given)))

    entry = memory.observe("My locker code is 7xk41q.")
    assert texts(other)[0] == entry.text
    memory.forget_entry(entry.id)
    assert entry.text not in texts(other)

    assert sum(loaded) == 1 and replica.caches.builds == 1


def test_an_idle_replica_drops_erased_passages_and_users_without_a_read(reverie, replica):
    entry = reverie.memory("ann").observe("My locker code is 7xk41q.")
    reverie.memory("ann").observe("It rained.")
    reverie.memory("bo").observe("It snowed.")
    texts(replica.memory("ann"))
    with_the_code = replica.caches.nbytes
    texts(replica.memory("bo"))
    replica.caches.sweep()

    reverie.memory("ann").forget_entry(entry.id)
    reverie.memory("bo").erase()

    eventually(lambda: replica.caches.users() == ["ann"] and replica.caches.nbytes < with_the_code)


def test_a_user_who_is_erased_and_comes_back_gets_nothing_old_from_a_replica(memory, replica):
    memory.observe("My locker code is 7xk41q.")
    assert texts(replica.memory("yusuf"))

    memory.erase()
    memory.observe("It rained.")

    assert texts(replica.memory("yusuf")) == ["It rained."]


@pytest.mark.skipif(not Path("/proc/self/fd").is_dir(), reason="it looks at Linux's list of open files")
def test_an_erased_users_file_does_not_stay_open_elsewhere(embedded, folder, embedder):
    def open_files():
        return [link for link in Path("/proc/self/fd").iterdir() if str(link.resolve()).startswith(f"{folder}/trash")]

    embedded.observe("My locker code is 7xk41q.")
    with Reverie.open(folder, embedder=embedder) as other:
        other.memory("yusuf").entries()
        embedded.erase()
        eventually(lambda: not open_files())
        assert len(other.store.files) == 1  # the catalog


def test_replicas_that_start_at_once_migrate_once(location):
    def start(_):
        with Reverie.open(location) as opened:
            return opened.memory("yusuf").set_timezone("Asia/Tokyo").timezone

    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(start, range(6))) == {"Asia/Tokyo"}


def test_a_replica_with_another_embedder_refuses_to_mix_vectors_and_can_still_erase(memory, location, embedder):
    entry, kept = memory.observe("My locker code is 7xk41q."), memory.observe("It rained.")
    with Reverie.open(location, embedder=Renamed(embedder)) as misconfigured:
        other = misconfigured.memory("yusuf")
        for verb in (other.recall, other.observe):
            with pytest.raises(EmbedderMismatch, match="cairn reindex"):
                verb("rain")
        other.forget_entry(entry.id)
        assert texts(memory) == [kept.text]

        other.reindex()

        assert texts(other) == [kept.text]
        with pytest.raises(EmbedderMismatch, match="CAIRN_EMBEDDER=another-model"):
            texts(memory)


def test_a_forget_during_a_reindex_leaves_no_vector_of_the_words(memory, location, embedder):
    entry, new_model = memory.observe("My locker code is 7xk41q. It rained."), Renamed(embedder)
    new_model.meanwhile = lambda: memory.forget_cell(entry.cells[0].id)
    with Reverie.open(location, embedder=new_model) as switching:
        assert switching.memory("yusuf").reindex() == 2  # the passage as it was, which is thrown away, and as it is
        assert texts(switching.memory("yusuf")) == ["It rained."]
        assert not any(examine(switching.scope("yusuf")))


def test_erasing_the_user_stops_a_reindex(reverie, memory, location, embedder):
    memory.observe("My locker code is 7xk41q.")
    new_model = Renamed(embedder)
    new_model.meanwhile = memory.erase
    with Reverie.open(location, embedder=new_model) as switching, pytest.raises(Stale, match="erased"):
        switching.memory("yusuf").reindex()
    assert reverie.users() == []


@pytest.mark.parametrize("erasure", ["forget", "erase"])
def test_an_erasure_during_another_processs_write_comes_before_that_write(location, embedder, erasure):
    slow = Renamed(embedder)
    with Reverie.open(location, embedder=slow) as one, Reverie.open(location, embedder=slow) as another:
        writer, eraser = one.memory("yusuf"), another.memory("yusuf")
        entry = writer.observe("My locker code is 7xk41q.", source_id="code")
        slow.meanwhile = eraser.erase if erasure == "erase" else lambda: eraser.forget_entry(entry.id)
        drafts = [Draft("It rained.")] + [Draft(entry.text, source_id="code")] * (erasure == "forget")

        report = writer.observe_many(drafts)

        assert (report.added, report.skipped) == (1, len(drafts) - 1)
        assert texts(eraser) == texts(writer) == ["It rained."]


def test_the_cache_and_the_open_files_stay_within_their_bounds(folder, embedder):
    with Reverie.open(folder, embedder=embedder, cache_bytes=100_000) as reverie:
        reverie.store.files.most = 4
        for number in [*range(12), 0]:
            memory = reverie.memory(f"user{number}")
            memory.observe(f"My number is {number}.", source_id="number")
            assert texts(memory) == [f"My number is {number}."]
            assert 0 < reverie.caches.nbytes <= 100_000 and len(reverie.store.files) <= 4
        assert 1 < len(reverie.caches) < 12


def test_a_user_larger_than_the_cache_is_served_beside_it_until_idle(folder, embedder, monkeypatch):
    with Reverie.open(folder, embedder=embedder, cache_bytes=60_000) as reverie:
        large, small = reverie.memory("large"), reverie.memory("small")
        large.observe_many(Draft(f"My locker code is {number}.") for number in range(60))
        small.observe("It rained.")

        for _ in range(3):
            assert len(texts(large)) == 10 and texts(small) == ["It rained."]
        assert reverie.caches.nbytes > 60_000 and reverie.caches.builds == 2

        monkeypatch.setattr(caches, "_OVERSIZED_STAYS", 0)
        eventually(lambda: reverie.caches.users() == ["small"])
