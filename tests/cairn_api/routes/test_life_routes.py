from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from cairn_api import sample


@pytest.mark.parametrize("day", ["2027-01-01", "2027-12-31", "2028-02-28"])
def test_the_sample_has_things_to_notice_whatever_the_date(embedded, monkeypatch, day):
    monkeypatch.setattr(
        sample, "datetime", SimpleNamespace(now=lambda _: datetime.fromisoformat(day).replace(tzinfo=UTC))
    )
    sample.remember_sample(embedded)

    assert {"due", "coming", "open"} <= {notice.kind for notice in embedded.notices(date=day)}


def test_the_sample_has_things_to_notice_and_one_can_be_marked_done(api):
    api.post("/entries/sample")

    notices = api.get("/notices").json()["items"]
    done = api.patch(f"/notices/{notices[0]['id']}", json={"state": "done"}).json()

    assert {"due", "coming", "open"} <= {notice["kind"] for notice in notices}
    assert done == {**notices[0], "state": "done"}
    assert api.get("/notices").json()["total"] == len(notices) - 1
    assert api.patch("/notices/unknown", json={"state": "done"}).status_code == 404


def test_people_are_listed_shown_and_corrected(api):
    api.post("/entries/sample")

    people = {person["name"]: person for person in api.get("/people").json()["items"]}
    beatriz = api.get(f"/people/{people['Beatriz']['id']}").json()

    assert people["Clara"]["relation"] == "sister" and "Hotel Aurora" not in people
    assert "sander" in beatriz["notices"][0]["text"] and len(beatriz["mentions"]) == beatriz["count"]
    assert api.patch(f"/people/{beatriz['id']}", json={"muted": True}).json()["muted"]
    assert api.patch(f"/people/{beatriz['id']}", json={"addresses": ["no address"]}).status_code == 422


def test_the_commands_show_and_correct_the_same(cairn):
    cairn("add", "I promised my sister Noor that I would mend her bike.")

    [notice] = cairn("notices", "--json").json["items"]

    assert "mend her bike" in cairn("notices").out and "Noor (sister)" in cairn("people").out
    assert cairn("notices", notice["id"], "--state", "done", "--json").json["state"] == "done"
    assert cairn("people", "Noor", "--mute", "--json").json["muted"]


def test_only_the_service_lists_users(client, reverie):
    for user in ("ann", "bo", "cy"):
        reverie.memory(user).observe("Rain.")
    token = client.post("/v1/users/ann/tokens").json()["token"]

    first = client.get("/v1/users?limit=2").json()
    rest = client.get("/v1/users", params={"cursor": first["next_cursor"]}).json()

    assert [user["id"] for user in first["items"] + rest["items"]] == ["ann", "bo", "cy"]
    assert client.get("/v1/users", headers={"Authorization": f"Bearer {token}"}).status_code == 403


def test_an_edit_of_a_stale_version_is_refused(api):
    entry = api.post("/entries", json={"text": "Rain. My locker code is 7xk41q."}).json()
    api.delete(f"/cells/{entry['cells'][1]['id']}")

    reply = api.patch(f"/entries/{entry['id']}", json={"text": entry["text"] + " Sun.", "version": entry["version"]})

    assert reply.status_code == 409 and "7xk41q" not in api.get("/entries").text
