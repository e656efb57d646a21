import io
import tempfile
import zipfile

import pytest

from cairn_api.routes.transfer import MAX_UPLOAD_BYTES

pytestmark = pytest.mark.parametrize("location", ["sqlite"], indirect=True)

TABLE = "date,text\n02/03/2024,Swam at dawn.\n05/03/2024,\n"


def test_a_file_is_taken_as_a_form_field_or_as_the_body(api):
    dry = api.post("/imports?date_order=dmy&dry_run=true", files={"file": ("diary.csv", TABLE)})
    real = api.post("/imports?date_order=dmy&name=diary.csv", content=TABLE.encode("utf-16"))

    skips = [{"place": "diary.csv, line 3", "reason": "It has no text."}]
    report = {"added": 1, "updated": 0, "unchanged": 0, "skipped": 1, "skips": skips, "scrubbed": True}
    assert real.json() == report | {"notes": [], "changes": []}
    assert dry.json() | {"changes": []} == real.json()
    assert api.get("/entries").json()["total"] == 1


def test_naming_the_speaker_takes_the_author_from_the_owners_messages(api):
    chat = "17/05/2024, 09:30 - Ines: I moved to Porto.\n17/05/2024, 09:31 - Bram K: I sold the boat.\n"

    def authors():
        return [entry["author"] for entry in api.get("/entries").json()["items"]]

    (note,) = api.post("/imports", content=chat).json()["notes"]
    assert (authors(), "Ines, Bram K" in note) == (["Bram K", "Ines"], True)

    assert api.post("/imports?speaker=Bram", content=chat).status_code == 422
    report = api.post("/imports?speaker=bram k&speaker=Bram", content=chat).json()

    assert (report["updated"], report["unchanged"], report["notes"], authors()) == (1, 1, [], [None, "Ines"])


def test_several_notes_in_one_request_are_dated_by_their_names(api):
    api.post("/imports", files=[("file", ("2024-03-02.md", "Swam.")), ("file", ("2024-03-17.md", "Ran."))])

    assert [entry["occurred_at"][:10] for entry in api.get("/entries").json()["items"]] == ["2024-03-17", "2024-03-02"]


@pytest.mark.parametrize(
    ("sent", "status", "cause"),
    [
        ({"content": TABLE}, 422, "date_order"),
        ({"content": b""}, 422, "empty"),
        ({"content": TABLE, "params": {"source": "a/b"}}, 422, "source name"),
        ({"files": {"file": ("a.md", "Swam.")}, "data": {"dry_run": "true"}}, 422, "query string"),
        ({"content": "x", "headers": {"Content-Type": "multipart/form-data"}}, 400, "boundary"),
        ({"content": "x", "headers": {"Content-Length": str(MAX_UPLOAD_BYTES + 1)}}, 413, "32 GB"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(api, sent, status, cause):
    reply = api.post("/imports", **sent)

    assert (reply.status_code, cause in reply.json()["detail"]) == (status, True)
    assert api.get("/entries").json()["total"] == 0


def test_a_zip_that_is_mostly_photos_passes_and_leaves_no_copy(api, tmp_path, monkeypatch):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("2024-03-02.md", "Swam.")
        archive.writestr("photos/a.jpeg", bytes(70 << 20))

    assert api.post("/imports", files={"file": ("a.zip", packed.getvalue())}).json()["added"] == 1
    assert api.post("/imports", content=packed.getvalue()).json()["unchanged"] == 1
    assert list(scratch.iterdir()) == []


def test_an_export_restores_another_user(api):
    entry = api.post("/entries", json={"text": "Zoë called.", "private": True}).json()

    export = api.get("/export")
    api.post("http://localhost/v1/users/copy/imports", content=export.content)

    assert export.headers["content-type"] == "application/x-ndjson"
    (copy,) = api.get("http://localhost/v1/users/copy/entries").json()["items"]
    assert copy == entry | {"version": copy["version"]}


def test_an_export_and_signing_out_everywhere_are_logged_and_make_no_user(api):
    def exports_and_signs_out():
        api.post("/tokens")
        assert api.delete("/tokens").json() == {"revoked": 1}
        return api.get("/export").text.splitlines()[1:]

    exports_and_signs_out()
    assert api.get("/audit").json()["items"] == []
    api.post("/entries", json={"text": "Tea."})

    lines = exports_and_signs_out()

    logged = [(event["action"], event["counts"]) for event in api.get("/audit").json()["items"]]
    assert logged[:2] == [("export", {"entries": 1}), ("sign_out", {"tokens": 1})]
    assert api.get("/export").text.splitlines()[1:] == lines


@pytest.mark.parametrize("times", [["yesterday"], ["2021-05-04", "2021-05-05"]])
def test_file_times_that_are_malformed_or_too_many_import_nothing(api, times):
    reply = api.post("/imports", files={"file": ("Seeds.md", "Order more beans.")}, data={"modified": times})

    assert reply.status_code == 422 and "modified" in reply.json()["detail"]
    assert api.get("/entries").json()["total"] == 0
