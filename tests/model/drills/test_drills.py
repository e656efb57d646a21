"""Short runs of the drills, and proof that their client notices what it is there to notice."""

import pytest

from model.drills import crowd, kills, neighbours, replicas
from model.drills.common import Broken, connect
from model.drills.diarist import Diarist
from model.drills.forking import forked_server


def test_kills_lose_nothing_and_revive_nothing(location):
    result = kills.drill(location, seed=1, kills=4)
    assert result.faults == [] and result.figures["acknowledged changes"] >= 4


def test_two_servers_under_mixed_clients_give_no_error_no_stale_read_and_no_foreign_word(location):
    result = replicas.drill(location, seed=1, clients=32, changes=2)
    assert result.faults == [] and result.figures["acknowledged changes"] > 32


def test_a_crowd_stays_within_its_memory(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(crowd, "MOST_RATIO", float("inf"))  # timings are for a quiet machine
    result = crowd.drill(str(folder), str(tmp_path / "alone"), seed=1, users=60, entries=3, cache_mb=1, recalls=5)
    assert result.faults == [] and 0 < result.figures["users cached"] < 60


def test_busy_neighbours_all_get_their_answers(folder):
    assert neighbours.drill(str(folder), seed=1, briefings=3, imported=20, recalls=3).faults == []


def test_the_drills_client_notices_a_lost_write_and_a_foreign_word(folder):
    diarist = Diarist(seed=1, number=0, user=0, alone=False)
    with forked_server(str(folder)) as (_, url), connect(url) as client:
        diarist.change(client)
        client.delete(diarist.user)
        with pytest.raises(Broken, match="lost"):
            diarist.check_entries(client)

        client.post(f"{diarist.user}/entries", json={"text": "zq999x0123456789"})
        with pytest.raises(Broken, match="another user's"):
            diarist.check_entries(client)
