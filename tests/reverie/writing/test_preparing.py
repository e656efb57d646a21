"""What a write works out before it takes the lock."""

from datetime import date

import pytest

from reverie import Draft, Reverie


class Interrupted:
    """The real embedder, with something else happening during its next call."""

    def __init__(self, embedder):
        self.name, self.loaded, self.load, self._embed = embedder.name, True, embedder.load, embedder.embed
        self.meanwhile = []

    def embed(self, texts):
        while self.meanwhile:
            self.meanwhile.pop()()
        return self._embed(texts)


@pytest.fixture
def interrupted(folder, embedder):
    with Reverie.open(folder, embedder=Interrupted(embedder)) as reverie:
        yield reverie.memory("me"), reverie.embedder.meanwhile


def test_an_entry_that_gets_another_day_meanwhile_is_read_for_that_day(interrupted):
    memory, meanwhile = interrupted
    memory.observe("Dentist soon.", source_id="note", occurred_at="2026-03-02")
    meanwhile.append(lambda: memory.observe("Dentist soon.", source_id="note", occurred_at="2026-03-09"))

    memory.observe("Dentist tomorrow.", source_id="note")

    assert [notice.due for notice in memory.notices(date="2026-03-10")] == [date(2026, 3, 10)]


def test_an_interrupt_while_a_batch_is_embedded_stores_none_of_it(interrupted):
    def interrupt():
        raise KeyboardInterrupt

    memory, meanwhile = interrupted
    meanwhile.append(interrupt)

    with pytest.raises(KeyboardInterrupt):
        memory.observe_many([Draft(f"Swam {laps} laps.") for laps in range(50)])

    assert memory.entries().total == 0
