import json

import pytest

from model.experiment.dataset import QuizQuestion
from model.experiment.figures import Graded, judge
from model.experiment.readers import request_digest
from model.experiment.runs import Attempt, ReaderResult
from tests.support.llm_server import Scripted


def graded(right=True, **changes):
    reading = ReaderResult(**{"input_tokens": 990, "output_tokens": 10, "seconds": 1, "request": "same", **changes})
    return Graded(Attempt.model_construct(reading=reading), QuizQuestion(question="B?", answers=["A"]), right)


def test_both_protocols_get_equivalent_requests_and_take_turns(run, server, result):
    server.reply = lambda request: Scripted("4471 beagle", usage=(50 if request.protocol == "openai-chat" else 99, 5))

    assert "in 6 requests" in run("--suite", "protocol", "--dry-run").out
    shown = run("--suite", "protocol", "--prices", 1, 5).out

    assert [request.protocol[0] for request in server.requests] == [*"ao", *"aooa"]  # the first two warm up
    assert result()["figures"]["verdict"]["equivalent"] == 2
    assert "`openai-chat` is a candidate" in shown


@pytest.mark.parametrize(
    ("challenger", "candidate"),
    [
        ({}, False),
        ({"input_tokens": 980}, True),
        ({"input_tokens": 981}, False),
        ({"input_tokens": 995, "output_tokens": 5}, True),  # as many tokens, but cheaper ones
        ({"seconds": 0.9}, True),
        ({"seconds": 0.91}, False),
    ],
)
def test_a_candidate_improves_tokens_cost_or_latency_by_enough(challenger, candidate):
    assert judge([(graded(), graded(**challenger))], prices=(1, 5)).candidate is candidate


def test_100_ms_is_not_enough_when_it_is_under_a_percent():
    assert not judge([(graded(seconds=100), graded(seconds=99.5))], None).candidate


@pytest.mark.parametrize("flaw", [{"right": False}, {"output_tokens": None}, {"request": "other"}])
def test_no_gain_makes_up_for_a_flawed_pair(flaw):
    gain = (graded(), graded(input_tokens=100, seconds=0.1))

    assert judge([gain], None).candidate
    assert not judge([gain, (graded(), graded(**flaw))], None).candidate


@pytest.mark.parametrize("change", [{"temperature": 1}, {"system": "Be long."}, {"model": "large"}, {"max_tokens": 6}])
def test_any_real_difference_between_requests_shows(change):
    body = {"model": "small", "system": "Be brief.", "messages": [], "max_tokens": 5}

    assert request_digest(json.dumps(body).encode()) != request_digest(json.dumps(body | change).encode())
