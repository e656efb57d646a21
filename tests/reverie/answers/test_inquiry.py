from datetime import date

import pytest

from model.bench.storeless import life_of
from reverie.answers.inquiry import read_inquiry

LIFE = life_of("My sister Ottilie rang.", "Ottilie says that she is well.", "My plumber Gaspard came and said hello.")


def read(question):
    return read_inquiry(question, date(2024, 6, 1), LIFE)


@pytest.mark.parametrize(
    ("kind", "question"),
    [
        ("state", "What's my rent?"),
        ("state", "Who has my drill?"),
        ("state", "How many pills do I take?"),
        ("state", "What is Ottilie's last name?"),
        ("fact", "Who lent me a ladder?"),
        ("fact", "What did the boiler cost last year?"),
        ("fact", "When did the boiler break last week?"),
        ("fact", "How many miles did I walk in Wales?"),
        ("last", "When did I last row?"),
        ("last", "How long is it since I saw Ottilie?"),
        ("first", "When did I first meet Gaspard?"),
        ("count", "How often did the boiler break?"),
        ("count", "How many concerts have I been to?"),
        ("count", "How many trips to the tip this year?"),
        ("state", "whos my plumber"),
        ("fact", "What did Ottilie want the loan for?"),
        ("open", "What have I promised?"),
        ("open", "What did I say I would do and have not done?"),
        ("open", "Do I owe anybody money?"),
        ("open", "Who owes me?"),
        ("open", "What is on my to-do list?"),
        ("open", "What am I waiting for?"),
        ("lookup", "boiler warranty"),
        ("lookup", "What did I do in March?"),
        ("lookup", "Wo ist der Schlüssel für das Auto?"),
        ("lookup", "Why " + "very " * 100 + "late?"),
    ],
)
def test_the_kind_of_a_question(kind, question):
    assert read(question).kind == kind


def test_a_relation_is_asked_for_by_name():
    inquiry = read("Which school does my sister teach at?")

    assert (inquiry.renamed, inquiry.focus) == ("Which school does Ottilie teach at?", ["school"])
    assert inquiry.gist == "school teach"


def test_another_persons_sister_is_not_the_writers():
    assert read("Where does Gaspard's sister live?").renamed == "Where does Gaspard's sister live?"
