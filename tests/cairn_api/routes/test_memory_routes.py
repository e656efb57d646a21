import json
import re

import pytest


def add(api, text, **fields):
    reply = api.post("/entries", json={"text": text, **fields})
    assert reply.status_code == 201, reply.text
    return reply.json()


def problem(reply, status):
    assert (reply.status_code, reply.headers["content-type"]) == (status, "application/problem+json"), reply.text
    assert reply.json()["status"] == status
    return reply.json()


def test_an_entry_is_written_read_recalled_edited_and_deleted(api):
    entry = add(api, "My home is in Utrecht.", occurred_at="1969-07-20T21:00:00+02:00", tags=["home"], author="Y")
    path = f"/entries/{entry['id']}"
    assert api.get(path).json() == entry == api.get("/entries").json()["items"][0]
    assert (entry["occurred_at"], entry["source_id"]) == ("1969-07-20T21:00:00+02:00", entry["id"])

    [hit] = api.post("/recall", json={"query": "Which city do I live in?"}).json()["hits"]
    assert (hit["entry_id"], hit["cell_ids"], hit["private"]) == (entry["id"], [entry["cells"][0]["id"]], False)
    assert api.get(f"/cells/{hit['cell_ids'][0]}").json()["entry_ids"] == [entry["id"]]

    edited = api.patch(path, json={"text": "My home is in Leiden.", "author": None}).json()
    assert (edited["text"], edited["author"], edited["tags"]) == ("My home is in Leiden.", None, ["home"])

    assert api.delete(path).json()["entries_deleted"] == 1
    problem(api.get(path), 404)
    problem(api.delete(path), 404)


def test_a_retry_is_a_200_and_a_forgotten_id_a_409(api):
    entry = add(api, "Tea.", source_id="a")

    retry = api.post("/entries", json={"text": "Tea.", "source_id": "a"})
    assert (retry.status_code, retry.json()) == (200, entry)

    api.delete(f"/entries/{entry['id']}")
    assert problem(api.post("/entries", json={"text": "Tea.", "source_id": "a"}), 409)["code"] == "Forgotten"
    assert api.post("/entries/batch", json={"entries": [{"text": "Tea.", "source_id": "a"}]}).json()["skipped"] == 1
    add(api, "Tea.", source_id="a", force=True)


def test_a_shared_cell_is_a_409_that_gives_the_count(api):
    add(api, "Had a migraine.")
    path = "/cells/" + add(api, "Had a migraine.")["cells"][0]["id"]

    assert problem(api.delete(path), 409)["count"] == 2
    assert api.delete(path, params={"all": "true"}).json()["entries_deleted"] == 2


def test_a_topic_is_previewed_and_then_forgotten(api):
    entry = add(api, "Odile rang. It rained.")
    [match] = api.post("/forget/preview", json={"about": "everything about Odile"}).json()["matches"]
    assert (match["text"], match["certain"], api.get("/cells").json()["total"]) == ("Odile rang.", True, 2)

    assert api.post("/forget", json={"refs": [match["ref"]]}).json()["scrubbed"]

    assert api.get(f"/entries/{entry['id']}").json()["text"] == "[…] It rained."
    problem(api.post("/forget", json={"refs": [match["ref"]]}), 409)


def test_a_held_up_scrub_is_a_202(api, reverie, monkeypatch):
    entry = add(api, "Tea. Cake.")
    monkeypatch.setattr(reverie.store, "scrub", lambda user: False)

    replies = [api.patch(f"/entries/{entry['id']}", json={"text": "Tea."}), api.delete(f"/entries/{entry['id']}")]

    assert [(reply.status_code, reply.json()["scrubbed"]) for reply in replies] == [(202, False)] * 2


def test_reading_an_unknown_user_is_empty_and_makes_none(api, reverie):
    empty = {"items": [], "total": 0, "next_cursor": None}

    assert [api.get(path).json() for path in ("/entries", "/cells", "/audit", "/tokens", "/timeline")] == [empty] * 5
    assert api.post("/recall", json={"query": "tea"}).json() == {"hits": []}
    assert api.post("/briefings", json={"events": [{"title": "Tea"}]}).json()["noticed"] == []
    assert api.get("/overview").json()["entries"] == 0
    assert api.get("/settings").json() == {"timezone": "UTC"}
    assert reverie.users() == []


def test_a_bare_date_is_in_the_users_zone(api):
    assert api.patch("/settings", json={"timezone": "Asia/Kolkata"}).json() == {"timezone": "Asia/Kolkata"}

    assert add(api, "Tea.", occurred_at="2026-03-01")["occurred_at"] == "2026-03-01T00:00:00+05:30"


def test_a_users_token_acts_for_that_user_alone_until_it_is_revoked(api, bytes_on_disk):
    issued = api.post("/tokens").json()
    theirs = {"Authorization": f"Bearer {issued['token']}"}

    assert api.get("/entries", headers=theirs).status_code == 200
    problem(api.get("http://localhost/v1/users/Yusuf/entries", headers=theirs), 403)
    assert issued["token"] not in api.get("/tokens").text
    assert issued["token"].lower().encode() not in bytes_on_disk()

    assert api.delete(f"/tokens/{issued['id']}").json() == {"revoked": 1}
    assert api.get("/entries", headers=theirs).headers["www-authenticate"] == "Bearer"


def test_erasing_a_user_takes_their_tokens_and_leaves_the_others(api, reverie, bytes_on_disk):
    add(api, "Tea.")
    reverie.memory("ida").observe("Coffee.")
    theirs = {"Authorization": f"Bearer {api.post('/tokens').json()['token']}"}

    assert api.delete("http://localhost/v1/users/yusuf", headers=theirs).json()["entries_deleted"] == 1

    problem(api.get("/entries", headers=theirs), 401)
    assert reverie.users() == ["ida"] and b"yusuf" not in bytes_on_disk()


def test_the_sample_journal_loads_once(api):
    first, second = (api.post("/entries/sample").json() for _ in range(2))

    assert first["added"] == second["unchanged"] == api.get("/entries").json()["total"] > 20


BAD_REQUESTS = [
    ("POST", "/entries", {"text": ""}, "text is empty"),
    ("POST", "/entries", {"text": "Odile\0"}, "NUL"),
    ("POST", "/entries", {"text": "Odile\ud800"}, "surrogate|unicode"),
    ("POST", "/entries", {"text": "Odile", "occurred_at": "2026-02-30"}, "occurred_at"),
    ("POST", "/entries", {"text": "Odile", "privte": True}, "privte"),
    ("POST", "/entries", {"text": "Odile", "\ud800": True}, "."),
    ("POST", "/entries", {"text": ["Odile"]}, "text"),
    ("POST", "/entries", ["Odile"], "JSON object"),
    ("POST", "/recall", {"query": " "}, "query is empty"),
    ("POST", "/recall", {"query": "Odile", "limit": 0}, "limit"),
    ("POST", "/recall", {"query": "Odile", "now": "Odile"}, "now"),
    ("POST", "/recall", {"query": "Odile", "since": "2026-02-02", "until": "2026-02-01"}, "since lies after"),
    ("POST", "/ask", {"question": "\0"}, "NUL"),
    ("POST", "/forget/preview", {}, "Say what to forget"),
    ("POST", "/briefings", {"timezone": "Odile/Home"}, "time zone"),
    ("POST", "/briefings", {"events": [{"title": "Odile", "start": "25:00"}]}, r"events\[0\].start"),
    ("POST", "/briefings", {"calendar_ics": "Odile"}, "iCalendar"),
    ("POST", "/briefings", {"mail_files": ["Odile?"]}, "base64"),
    ("PATCH", "/settings", {"timezone": "../Odile"}, "time zone"),
    ("GET", "/entries?cursor=Odile", None, "cursor"),
    ("GET", "/cells?q=Odile%00", None, "NUL"),
    ("GET", "http://localhost/v1/users/*/entries", None, "user id"),
]


def test_bad_input_is_a_problem_that_names_its_cause_and_quotes_no_words(api):
    add(api, "Tea.")

    for method, path, body, cause in BAD_REQUESTS:
        reply = api.request(method, path, content=json.dumps(body), headers={"Content-Type": "application/json"})
        assert re.search(cause, problem(reply, 422)["detail"]) and "Odile" not in reply.text, (path, reply.text)

    assert api.get("/entries").json()["total"] == 1


@pytest.mark.parametrize("path", ["/entries/%00", "/cells/x", "/tokens/", "/../../x/entries"])
def test_an_impossible_id_is_not_found(api, path):
    problem(api.get(path), 404)


def test_each_example_in_the_documentation_is_understood(api):
    document = api.get("http://localhost/openapi.json").json()
    ids = {"entry_id": add(api, "Tea.")["id"]}
    add(api, "I promised my sister Noor that I would mend her bike.")
    ids |= {
        f"{one}_id": api.get(path).json()["items"][0]["id"]
        for one, path in (("notice", "/notices"), ("person", "/people"))
    }
    tried = 0

    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            body = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
            if name := body.get("schema", {}).get("$ref", "").rpartition("/")[2]:
                [example] = document["components"]["schemas"][name]["examples"]
                url = "http://localhost" + path.format(user="yusuf", **ids)
                assert api.request(method, url, json=example).status_code in (200, 201, 409), path
                tried += 1

    assert tried >= 9


def test_entries_and_recall_are_filtered_by_tag_and_author(api):
    work = add(api, "The boiler at the office leaks.", tags=["work", "urgent"])
    hers = add(api, "The boiler at home hums.", author="Ada")

    for query, entry in [("tag=work", work), ("tags=work&tags=urgent", work), ("author=ada", hers), ("author=", work)]:
        assert api.get(f"/entries?{query}").json()["items"] == [entry]
    for filters, entry in [({"tags": ["work"]}, work), ({"author": "Ada"}, hers)]:
        hits = api.post("/recall", json={"query": "boiler", **filters}).json()["hits"]
        assert [hit["entry_id"] for hit in hits] == [entry["id"]]
    assert "tag is empty" in problem(api.get("/entries?tag="), 422)["detail"]
