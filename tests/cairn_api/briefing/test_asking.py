import re

import pytest

from cairn_api.briefing.asking import BUDGET, LINES
from cairn_api.briefing.quoting import token_estimate
from reverie import Draft

JOURNAL = {
    "loan": ("2026-02-10", "Odile lent me her ladder, and wants it back by April."),
    "diet": ("2026-03-05", "Odile has given up gluten."),
    "roof": ("2026-01-20", "Brouwer Roofing quoted 3,100 euros for the gutters."),
    "run": ("2026-02-01", "Ran ten kilometres along the dike."),
    "book": ("2026-02-14", "Finished a long novel about whalers."),
    "bread": ("2026-03-01", "The sourdough finally rose."),
}
RENTS = {"2026-01-04": "The rent is 780 euros a month.", "2026-06-01": "The landlord raised the rent to 845 euros."}


@pytest.fixture
def location(folder):
    """Asking is the same on both stores."""
    return folder


@pytest.fixture(autouse=True)
def journal(memory):
    memory.observe_many(Draft(text, day, source_id) for source_id, (day, text) in JOURNAL.items())


def ask(api, question, **fields):
    return api.post("/ask", json={"question": question, **fields}).json()


def test_a_question_is_answered_by_the_model_from_what_was_recalled(api, memory, claude):
    memory.observe("The ladder that Odile lent me is cracked.", private=True)
    [number] = re.findall(r"(\[\d+\]) .*ladder", ask(api, "Who lent me a ladder?", send=False)["prompt"]["user"])
    claude.reply = f"Odile {number}."

    answer = ask(api, "Who lent me a ladder?")

    assert (answer["answer"], answer["citations"][0]["source_id"]) == (claude.reply, "loan")
    assert "cracked" not in str(claude.requests)
    assert memory.audit(disclosures=True).items[0].action == "ask"


def test_without_a_model_a_question_gets_its_hits_and_no_answer(api):
    answer = ask(api, "Who lent me a ladder?")

    assert (answer["answer"], answer["model"], answer["hits"][0]["source_id"]) == (None, None, "loan")
    assert "cairn key set" in answer["note"]


def test_where_memory_has_nothing_the_answer_is_unknown_and_nothing_is_sent(api, claude):
    answer = ask(api, "What is the boiling point of mercury?")

    assert (answer["answer"], answer["model"], claude.requests) == ("unknown", None, [])


def test_a_question_that_only_a_private_entry_answers_is_not_sent(api, memory, claude):
    memory.observe("My therapist is called Dr. Vance.", private=True)

    answer = ask(api, "What is my therapist called?")

    assert (answer["answer"], answer["hits"][0]["private"], claude.requests) == (None, True, [])
    assert "private" in answer["note"]


def test_what_do_you_remember_leads_to_the_overview(api, claude):
    everything, one = ask(api, "What do you remember about me?"), ask(api, "what do you know about Odile")

    assert everything["overview"] == api.get("/overview").json()
    assert (one["overview"]["about"], one["overview"]["entries"], claude.requests) == ("Odile", 2, [])


def test_private_entries_do_not_crowd_a_public_one_out_of_an_answer(api, memory, claude):
    memory.observe_many(Draft(f"Casimir, Casimir, day {day}.", private=True) for day in range(12))
    memory.observe("Played a long game of chess with Casimir in the park.", occurred_at="2026-01-01")

    ask(api, "Casimir")

    assert "chess" in claude.requests[0].prompt and "Casimir, Casimir" not in claude.requests[0].prompt


def test_an_unsure_hit_is_reason_enough_to_ask_a_model(api, claude):
    answer = ask(api, "What is Odile's shoe size?")

    assert not any(hit["confident"] for hit in answer["hits"])
    assert answer["sent"] and "gluten" in claude.requests[0].prompt


@pytest.mark.parametrize("padding", ["", " The wind was cold and the path was very muddy." * 8], ids=["short", "long"])
def test_the_prompt_is_in_order_of_time_within_its_budget_and_says_what_it_lacks(api, memory, padding):
    memory.observe_many(Draft(f"Swam {day} lengths.{padding}", f"2026-04-{day:02}") for day in range(1, 29))

    answer = ask(api, "How many times did I swim?", send=False)

    lines = re.findall(r"^\[\d+\] .*", answer["prompt"]["user"], re.M)
    days = [line.split()[1] for line in lines]
    assert days == sorted(days) and days[-1] == "2026-04-28:"
    assert 5 < len(lines) <= LINES and sum(map(token_estimate, lines)) <= BUDGET
    assert answer["tally"]["count"] == 28 and "About 28 entries" in answer["prompt"]["user"]


def test_a_private_entry_lends_the_prompt_no_count(api, memory):
    memory.observe_many(Draft(f"Swam {day} lengths.", f"2026-04-{day:02}", private=day > 24) for day in range(1, 29))

    answer = ask(api, "How many times did I swim?", send=False)

    assert answer["tally"]["count"] == 28 and "About 24 entries" in answer["prompt"]["user"]


def test_the_command_answers_without_a_model_and_shows_an_unsure_hit_as_the_nearest(cairn, memory):
    memory.observe_many(Draft(text, day) for day, text in RENTS.items())

    now, earlier = cairn("ask", "How much is my rent?", "--user", "yusuf").out.split("Earlier:")
    unsure = cairn("ask", "What is Odile's shoe size?", "--user", "yusuf").out

    assert "845" in now and "780" in earlier
    assert "The nearest" in unsure and "Odile" in unsure


def test_the_command_sends_only_the_prompt_that_was_expected(cairn, memory, claude):
    question = ("ask", "Who lent me a ladder?", "--user", "yusuf")
    digest = re.search(r"--expect\s+(\w+)", cairn(*question, "--no-send").out)[1]

    assert cairn(*question, "--expect", digest).code == 0
    memory.observe("Odile lent me a second ladder.")
    refused = cairn(*question, "--expect", digest)

    assert refused.code != 0 and "nothing was sent" in " ".join(refused.err.split()) and len(claude.requests) == 1
