import json
from datetime import datetime, timedelta

import pytest

from model.experiment import runner, runs
from model.experiment.readers import HttpReader
from tests.support.llm_server import Scripted


def test_every_arm_has_the_same_reader_prompt_and_limit(run, server):
    run()

    assert len(server.requests) == 8
    assert len({(each.body["model"], each.system, each.body["max_tokens"]) for each in server.requests}) == 1
    assert server.requests[0].body["max_tokens"] > 4_000  # room for a model that thinks first


def test_a_dry_run_counts_the_requests_and_leaves_no_trace(run, server, out):
    assert "in 8 requests" in run("--dry-run").out
    assert (server.requests, out.exists()) == ([], False)


def test_a_killed_run_resumes_without_asking_anything_twice(run, command, server, out, monkeypatch):
    read = HttpReader.read

    def read_three(*arguments):
        if len(server.requests) == 3:
            raise KeyboardInterrupt
        return read(*arguments)

    with monkeypatch.context() as killed:
        killed.setattr(HttpReader, "read", read_three)
        assert f"--out {out}" in run().err
    before = (out / "results.jsonl").read_bytes()
    (out / "results.jsonl").write_bytes(before + b'{"arm":"half a ro')
    assert "partial" in command("--verify", out).err
    assert "5 of 8 trials" in run("--dry-run").out

    assert run().status == 0

    assert len(server.requests) == 8
    assert (out / "results.jsonl").read_bytes().startswith(before)
    assert command("--verify", out).status == 0


def test_a_changed_manifest_is_refused(run, facts, out, monkeypatch):
    run()
    rows = (out / "results.jsonl").read_bytes()

    assert "changed: reader" in run("--model", "other").err
    assert "changed: design" in run("--top-k", 2).err
    facts.write_text(facts.read_text().replace("alto", "bass"))
    monkeypatch.setattr(runs, "code_digest", lambda: "other code")
    assert "changed: code, data" in run().err
    assert (out / "results.jsonl").read_bytes() == rows


def test_without_out_each_run_gets_a_folder_of_its_own(command, facts, tmp_path):
    statuses = [command("--facts", facts, "--reader", "none", "--seeds", 1, "--k", k).status for k in (4, 4, 8)]

    assert statuses == [0, 0, 0]
    assert len(list((tmp_path / "runs").iterdir())) == 3


def test_a_failing_provider_leaves_a_partial_run_with_no_comparison(run, server, result, arms):
    working, server.reply = server.reply, ["unknown", Scripted(status=529)]

    stopped = run()

    assert (stopped.status, len(server.requests), result()["figures"]) == (1, 4, None)
    assert "1 of 8" in stopped.out
    assert "|" not in stopped.out

    server.reply = working
    assert "counted apart from misses: 3" in run().out
    assert arms()["all facts (RAG)"]["accuracy"]["mean"] == 1


@pytest.mark.parametrize("stop_reason", ["refusal", "max_tokens"])
def test_an_unfinished_reply_is_a_miss_that_stays_in_the_denominator(run, server, result, arms, stop_reason):
    server.reply = lambda request: Scripted("4471", stop_reason=stop_reason) if "code?" in request.prompt else "beagle"

    run()

    everything = arms()["all facts (RAG)"]
    assert (everything["accuracy"]["mean"], everything["misses"]["misread"], result()["failures"]) == (0.5, 1, {})


def test_missing_usage_stays_missing(run, server, result, arms):
    server.reply = lambda request: Scripted("4471 beagle", usage=(11, None) if "code?" in request.prompt else (11, 7))

    run()

    naive = arms()["none (naive)"]
    assert (naive["input_tokens"], naive["output_tokens"], naive["attempts_without_usage"]) == (22, None, 1)
    assert [each["reader_tokens"] for each in result()["figures"]["comparisons"]] == [None] * 3


def test_savings_count_only_where_both_are_right(run, result):
    run("--top-k", 1)

    naive, everything, _ = result()["figures"]["comparisons"]
    assert (naive["accuracy"]["mean"], naive["both_right"], naive["context_tokens"]) == (1, 0, None)
    assert everything["both_right"] == 2
    assert everything["context_tokens"]["high"] < 0


TAMPERINGS = {
    "a reply": ("results.jsonl", lambda text: text.replace('"unknown"', '"4471"', 1)),
    "a row dropped": ("results.jsonl", lambda text: text.split("\n", 1)[1]),
    "the last row dropped": ("results.jsonl", lambda text: "".join(text.splitlines(True)[:-1])),
    "a row doubled": ("results.jsonl", lambda text: text + text.splitlines(True)[-1]),
    "junk": ("results.jsonl", lambda text: text + "[1]\n"),
    "half a row": ("results.jsonl", lambda text: text + "{"),
    "the reader": ("manifest.json", lambda text: text.replace('"endpoint"', '"claude"')),
    "the manifest emptied": ("manifest.json", lambda text: ""),
    "a figure": ("result.json", lambda text: text.replace('"mean": 0.0', '"mean": 0.5', 1)),
    "the report": ("report.md", lambda text: text.replace("50.0%", "90.0%", 1)),
}


def test_verify_catches_any_tampering(run, command, out):
    run()

    for what, (name, change) in TAMPERINGS.items():
        assert command("--verify", "--out", out).status == 0
        sound = (out / name).read_text()
        (out / name).write_text(change(sound))
        assert command("--verify", out).status == 1, what
        (out / name).write_text(sound)


def test_tampered_rows_are_not_resumed(run, out):
    run()
    rows = out / "results.jsonl"
    rows.write_text(rows.read_text().replace('"unknown"', '"4471"', 1))

    assert "row 1 fails its checksum" in run().err


def test_a_run_still_verifies_after_the_code_and_data_change(run, command, facts, out, monkeypatch):
    run()
    facts.unlink()
    monkeypatch.setattr(runs, "code_digest", lambda: "other code")

    assert command("--verify", out).status == 0


def test_an_old_run_fails_unless_it_is_marked_legacy(run, command, out, monkeypatch):
    class Later(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.now(zone) + timedelta(days=181)

    run()
    monkeypatch.setattr(runner, "datetime", Later)

    assert command("--verify", out).status == 1
    in_ci = command("--verify", out, "--allow-old")
    assert (in_ci.status, "Warning: it is 181 days old" in in_ci.out) == (0, True)
    (out / "LEGACY").touch()
    assert command("--verify", out).status == 0


def test_own_facts_leave_the_machine_only_when_allowed(command, facts, monkeypatch):
    monkeypatch.setattr(HttpReader, "read", lambda *_: pytest.fail("a request was about to be sent"))
    elsewhere = ("--base-url", "https://models.invalid", "--model", "small", "--seeds", 1, "--k", 4)

    assert "--allow-external" in command(*elsewhere, "--facts", facts).err
    assert command(*elsewhere, "--facts", facts, "--allow-external", "--dry-run").status == 0
    assert command(*elsewhere, "--dry-run").status == 0
    monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy")
    assert "api.anthropic.com" in command("--facts", facts).err


def test_no_key_is_written_down_and_no_endpoint_passes_for_claude(run, out, monkeypatch):
    monkeypatch.setenv("CAIRN_LLM_API_KEY", "dummy-key")

    title = run("--model", "claude-sonnet-4-6").out.splitlines()[0]

    assert "not Anthropic's API" in title
    assert json.loads((out / "manifest.json").read_text())["reader"]["kind"] == "endpoint"
    assert not any(b"dummy-key" in path.read_bytes() for path in out.iterdir())
