from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from reverie import Draft, Reverie
from reverie.errors import InvalidInput

NOW = "2026-09-01"
JOURNAL = {
    "old rent": ("2026-01-04", "Signed the lease. The rent is 780 euros a month."),
    "sister": ("2026-01-11", "My sister Ottilie came for the weekend and said the flat is cold."),
    "row 1": ("2026-02-02", "Went rowing on the canal with the club."),
    "bread": ("2026-02-09", "The sourdough finally rose."),
    "promise kept": ("2026-02-20", "Promised Gaspard that I would send him the wedding photos."),
    "kept": ("2026-02-27", "Sent Gaspard the wedding photos at last."),
    "row 2": ("2026-03-09", "Rowed eight kilometres before work."),
    "book": ("2026-03-14", "Finished a long novel about whalers."),
    "job": ("2026-04-02", "Ottilie works at the observatory in Leiden."),
    "row 3": ("2026-04-20", "Went rowing in the rain, and came home with blisters."),
    "new rent": ("2026-06-01", "The landlord raised the rent to 845 euros."),
    "tomatoes": ("2026-06-12", "Planted tomatoes on the balcony."),
    "loan": ("2026-08-10", "Lent Gaspard 60 euros for the train."),
    "promise": ("2026-08-24", "Promised Ottilie that I would paint her kitchen."),
    "row planned": ("2026-08-28", "I must book the boat, since we will go rowing on 12 September."),
}


def remembered(memory):
    memory.observe_many(Draft(text, day, source_id) for source_id, (day, text) in JOURNAL.items())
    return memory


@pytest.fixture(scope="module")
def journal(tmp_path_factory, embedder):
    """Shared, so the tests that use it only read."""
    with Reverie.open(tmp_path_factory.mktemp("answers"), embedder=embedder) as reverie:
        yield remembered(reverie.memory("reader"))


def sure(findings):
    return [hit.source_id for hit in findings.hits if hit.confident]


def test_a_present_state_is_the_newest_word_with_the_earlier_as_history(journal):
    found = journal.answer("How much is my rent?", now=NOW)

    assert (sure(found), [hit.source_id for hit in found.history]) == (["new rent"], ["old rent"])
    assert found.hits[0].cell_ids == tuple(cell.id for cell in journal.entry(found.hits[0].entry_id).cells)


def test_last_and_first_go_by_time_and_a_plan_is_neither(journal):
    assert sure(journal.answer("When did I last go rowing?", now=NOW)) == ["row 3"]
    assert sure(journal.answer("When did I first go rowing?", now=NOW)) == ["row 1"]


def test_a_count_names_the_entries_that_it_counted_and_keeps_to_its_dates(journal):
    found = journal.answer("How many times did I go rowing?", now=NOW)
    counted = [journal.entry(entry_id).source_id for entry_id in found.tally.entry_ids]

    assert (found.tally.count, found.tally.complete) == (3, True)
    assert counted == sorted(sure(found)) == ["row 1", "row 2", "row 3"]
    assert sure(journal.answer("How many times did I go rowing in March?", now=NOW)) == ["row 2"]


def test_what_never_happened_has_no_tally_and_no_last_time(journal):
    found = journal.answer("How many times did I go skiing?", now=NOW)

    assert (found.tally, sure(found)) == (None, [])
    assert sure(journal.answer("When did I last go skiing?", now=NOW)) == []


def test_open_matters_are_listed_by_whose_move_it_is(journal):
    assert sure(journal.answer("What have I promised?", now=NOW)) == ["promise"]
    assert sure(journal.answer("Who owes me money?", now=NOW)) == ["loan"]
    assert sure(journal.answer("What is on my to-do list?", now=NOW)) == ["row planned"]


def test_a_relation_finds_what_was_written_under_a_name(journal):
    assert sure(journal.answer("Where does my sister work?", now=NOW)) == ["job"]


@pytest.mark.parametrize("question", ["What is Ottilie's shoe size?", "When is Gaspard's birthday?"])
def test_the_right_person_without_what_is_asked_is_only_the_nearest_thing(journal, question):
    found = journal.answer(question, now=NOW)

    assert found.hits and (sure(found), found.history) == ([], [])


def test_a_few_words_or_a_date_are_left_to_recall(journal):
    for text in ("sourdough", "What did I do in March?"):
        assert journal.answer(text, now=NOW).hits[:10] == journal.recall(text, now=NOW)


@pytest.mark.parametrize("question", ["Who?", "When did I last?", "How often?", "Who is 's?", "Is 🙂 on 31 February?"])
def test_a_question_about_nothing_is_no_error(journal, question):
    assert journal.answer(question, now=NOW).tally is None


def test_an_empty_memory_has_no_findings_and_bad_input_is_named(embedded):
    assert embedded.answer("Where do I live?").hits == []
    with pytest.raises(InvalidInput, match="question"):
        embedded.answer(" ")
    with pytest.raises(InvalidInput, match="now"):
        embedded.answer("Where do I live?", now="soon")


def test_a_private_entry_lends_a_model_no_count_and_an_erased_one_lends_nothing(embedded):
    hidden = remembered(embedded).observe("Went rowing alone at dawn.", occurred_at="2026-05-05", private=True)
    question = "How many times did I go rowing?"

    assert hidden.id in embedded.answer(question, now=NOW).tally.entry_ids
    assert embedded.answer(question, now=NOW, include_private=False).tally.count == 3
    embedded.forget_entry(hidden.id)
    assert embedded.answer(question, now=NOW).tally.count == 3


def test_a_long_series_is_counted_whole_and_another_long_count_says_that_it_is_not(embedded):
    days = [date(2026, 1, 1) + timedelta(2 * at) for at in range(90)]
    embedded.observe_many(Draft(f"Swam {20 + at} lengths. Fed the heron.", day, str(at)) for at, day in enumerate(days))

    assert embedded.answer("How many times did I swim?", now=NOW).tally.count == 90
    assert not embedded.answer("How many times did I feed the heron?", now=NOW).tally.complete
    assert sure(embedded.answer("When did I last swim?", now=NOW)) == ["89"]
    assert sure(embedded.answer("When did I last feed the heron?", now=NOW)) == ["89"]


def test_what_was_lent_and_what_was_borrowed_are_told_apart_without_those_words(embedded):
    embedded.observe("Gaspard still has my tent.", occurred_at="2026-08-20", source_id="out")
    embedded.observe("Ottilie let me have her drill, I must give it back.", occurred_at="2026-08-22", source_id="in")

    assert sure(embedded.answer("What have I lent and not got back?", now=NOW)) == ["out"]
    assert sure(embedded.answer("What have I borrowed and not given back?", now=NOW)) == ["in"]


def test_a_long_count_leaves_out_what_was_only_meant(embedded):
    texts = [f"Swam {lengths} lengths." for lengths in range(20, 36)] + ["Meant to swim, but slept.", "Swim cancelled."]
    embedded.observe_many(Draft(text, f"2026-08-{day:02}") for day, text in enumerate(texts, 1))

    assert embedded.answer("How many times did I swim?", now=NOW).tally.count == 16


def test_a_skipped_time_is_not_counted_and_is_not_the_last(embedded):
    texts = ["Went swimming, no cramp.", "Skipped lunch and swam.", "Skipped swimming today.", "I wish I could swim."]
    embedded.observe_many(Draft(text, f"2026-08-1{at}", str(at)) for at, text in enumerate(texts))

    assert sorted(sure(embedded.answer("How many times did I swim?", now=NOW))) == ["0", "1"]
    assert sure(embedded.answer("When did I last swim?", now=NOW)) == ["1"]


def test_an_open_matter_is_listed_with_the_later_entry_that_adds_to_it(embedded):
    embedded.observe("Lent Gaspard £300 for his van.", occurred_at="2026-08-02", source_id="lent")
    embedded.observe("Baked a plum cake.", occurred_at="2026-08-09", source_id="cake")
    embedded.observe("Gaspard gave me £100 towards it. He still owes £200.", occurred_at="2026-08-20", source_id="part")

    assert sorted(sure(embedded.answer("Who owes me money?", now=NOW))) == ["lent", "part"]

    [later] = [one for one in embedded.notices(date=NOW) if one.source_id == "part"]
    embedded.correct_notice(later.id, state="dismissed")

    assert sure(embedded.answer("Who owes me money?", now=NOW)) == ["lent"]


def test_a_question_finds_the_entry_that_shares_no_word_with_it(embedded):
    texts = ["Traded the van for a Skoda.", "The bus was late again.", "Baked a plum cake.", "Ottilie rang."]
    embedded.observe_many(Draft(text, f"2026-08-1{at}", str(at)) for at, text in enumerate(texts))

    assert embedded.answer("What car do I drive?", now=NOW).hits[0].source_id == "0"


def test_another_embedding_model_answers_untuned(folder, embedder):
    plain = SimpleNamespace(name="another", loaded=True, load=embedder.load, embed=embedder.embed)
    with Reverie.open(folder, embedder=plain) as opened:
        memory = opened.memory("yusuf")
        memory.observe("My rent is 900 a month.", occurred_at="2026-01-05", source_id="rent")
        memory.observe("Baked a plum cake.", occurred_at="2026-02-09")

        assert sure(memory.answer("How much is my rent?", now=NOW)) == ["rent"]
