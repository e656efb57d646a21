import json
import subprocess
import sys
from collections import Counter

import pytest

from model.experiment import dataset, publish, readers, runner
from model.experiment.dataset import holds
from model.experiment.runs import ROOT, Attempt


def attempts(folder):
    return [row for row in runner.SavedRun.read(folder).rows if isinstance(row, Attempt)]


def test_hybrid_recall_has_every_answer_in_context_and_keywords_miss_the_city(out, arms, tmp_path):
    script = [sys.executable, ROOT / "model/scripts/claude_hybrid_test.py", "--reader", "none", "--out", out]

    shown = subprocess.run(script, cwd=tmp_path, capture_output=True, text=True, check=True).stdout

    assert arms()["hybrid recall, top 3"]["present"]["mean"] == 1
    assert {row.question for row in attempts(out) if "K=16" in row.arm and not row.present} == {1}
    assert any("KvK number is 84112503" in row.context for row in attempts(out) if "K=4" in row.arm)
    assert all(figure in shown for figure in ("12.5%", "62.5%", "75.0%"))


def test_each_miss_is_classed(run, server, arms):
    server.reply = "unknown"

    shown = run("--show-answers").out

    misses = {name: +Counter(arm["misses"]) for name, arm in arms().items()}
    assert misses["none (naive)"] == {"not retrieved": 2}
    assert misses["templates, K=4, top 5"] == {"cut by the window": 1, "misread": 1}
    assert "cut by the window  'unknown'" in shown
    assert "Published" not in shown


def test_with_no_key_and_no_local_reader_retrieval_is_shown_with_the_missing_step(command, facts, monkeypatch):
    monkeypatch.setattr(readers, "find_spec", lambda _: None)

    shown = command("--facts", facts, "--seeds", 1, "--k", 4, "--show-answers")

    assert shown.status == 0
    assert "Answer in context" in shown.out
    assert "[models]" in shown.out
    assert "Accuracy" not in shown.out


def test_the_local_reader_is_named_and_is_asked_each_prompt_once(command, facts, out, arms):
    flags = ("--facts", facts, "--seeds", 1, "--k", 32, 64, "--model", "google/flan-t5-small", "--out", out)
    counted = command(*flags, "--dry-run").out

    shown = command(*flags).out

    asked = [(row.question, row.context) for row in attempts(out) if not row.reading.reused]
    assert len(asked) == len(set(asked)) < len(attempts(out))
    assert f"in {len(asked)} requests" in counted
    assert "read locally by google/flan-t5-small (not Claude)" in shown
    assert arms()["all facts (RAG)"]["accuracy"]["mean"] > arms()["none (naive)"]["accuracy"]["mean"]


def test_context_beyond_the_readers_window_is_an_error(command, facts, out):
    long = json.loads(facts.read_text())
    long["facts"].append("Olga talks " + "and talks " * 300)
    facts.write_text(json.dumps(long))

    refused = command("--facts", facts, "--seeds", 1, "--k", 4, "--model", "google/flan-t5-small", "--out", out)

    assert "does not fit the 512" in refused.err
    assert not out.exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Olga sings.", "Invalid JSON"),
        ('{"facts": [], "questions": []}', "facts"),
        ('{"facts": ["A."], "questions": [{"question": "B?", "answer": "A"}]}', "questions.0.answer"),
        ('{"facts": ["A."], "questions": [{"question": "B?", "answers": [""]}]}', "no word"),
        ('{"facts": ["A."], "questions": [{"question": "B?", "answers": ["C"]}]}', "no fact holds"),
    ],
)
def test_a_bad_facts_file_is_explained(run, facts, content, cause):
    facts.write_text(content)

    assert cause in run().err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--reader", "claude"], "cairn key set"),
        (["--model", "claude-sonnet-4-6"], "cairn key set"),
        (["--suite", "protocol"], "--base-url"),
        (["--protocol", "openai-chat", "--reader", "local"], "don't go with"),
        (["--budget", 50], "--suite haystack"),
        (["--suite", "haystack", "--entries", 5], "number of facts"),
        (["--facts", "absent.json"], "can't be read"),
        (["--verify", "absent"], "holds no run"),
    ],
)
def test_flags_that_cannot_work_are_explained(command, flags, cause):
    refused = command(*flags)

    assert (refused.status, cause in refused.err) == (1, True)


def test_each_answer_of_the_haystack_stands_in_one_entry_alone():
    haystack = dataset.load_dataset(dataset.DATA / "haystack.json")
    texts = [entry.text.casefold() for entry in dataset.buried(haystack, 4000)]

    assert Counter(each.kind for each in haystack.questions) == {"stable": 84, "changed": 18, "unanswerable": 18}
    for answers in filter(None, (group for each in haystack.questions for group in (each.answers, each.outdated))):
        near = [text for answer in answers for text in texts if answer.casefold() in text]
        assert sum(holds(text, answers) for text in set(near)) == 1, answers


def test_the_haystack_keeps_every_arm_to_one_budget_and_plots_its_sweep(run, command, out, result):
    shown = run("--suite", "haystack", "--entries", 40, "--budget", 50, "--k", 16).out

    assert "hybrid recall is not clearly ahead of dense RAG" in shown  # two questions can show no lead
    spent = {row.arm: row.context_tokens for row in attempts(out)}
    assert list(spent) == ["naive", "dense RAG", "Reverie keywords", "Reverie's answer", "hybrid recall"]
    assert 0 < max(row.context_tokens for row in attempts(out)) <= 50
    keywords = {
        (each["k"], each["entries"]): each for each in result()["figures"]["sweep"] if each["method"] == "keywords"
    }
    assert (
        keywords[4, 40]["present"]["mean"] < keywords[16, 40]["present"]["mean"] == keywords[16, 5]["present"]["mean"]
    )
    assert command("--verify", out).status == 0
    (out / "plot.png").write_bytes(b"another plot")
    assert command("--verify", out).status == 1


def test_the_docs_link_each_committed_report_and_quote_the_haystacks_finding():
    page = (ROOT / "docs" / "experiment.md").read_text("utf-8")
    suites = [folder.name for folder in publish.RESULTS.iterdir()]
    report = runner.SavedRun.read(publish.RESULTS / "haystack").report
    [finding] = [line for line in report.splitlines() if line.startswith("In accuracy")]

    assert len(suites) == 3 and all(f"(../model/results/experiment/{suite}/report.md)" in page for suite in suites)
    assert finding in page
