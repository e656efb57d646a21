"""The mentions that are one human are one person, namesakes are two, and the rest are nobody."""

import pytest

from model.bench.storeless import life_of, read_entry, stored
from reverie.life import Life


def people(*texts):
    return sorted(sorted(name.written for name in person.names) for person in life_of(*texts).people.all)


@pytest.mark.parametrize(
    ("texts", "names"),
    [
        (["lunch with priya. she paid", "priya said no"], ["priya"]),
        (["Met Roberto (Beto).", "Beto rang."], ["Beto", "Roberto"]),
        (["Met Samantha Reyes.", "Sam rang."], ["Sam", "Samantha Reyes"]),
        (["Met Gustavo Lima.", "GL said no.", "Told G. about it."], ["G", "GL", "Gustavo Lima"]),
        (["Met Dr. Okoye.", "Okoye said to rest."], ["Dr. Okoye", "Okoye"]),
        (["Met Dr. Okoye.", "Dr. O. said to rest."], ["Dr. O", "Dr. Okoye"]),
        (["Pa rang.", "My father is ill.", "Her PA rang."], ["Pa"]),
        (["Nia, my sister, came.", "My sister is ill."], ["My sister", "Nia"]),
        (["Mamá rang.", "My mother is ill."], ["Mamá"]),
        (["Met Dan O.", "Dan said no.", "Lunch with Dan."], ["Dan", "Dan O"]),
    ],
)
def test_the_names_of_one_person_are_joined(texts, names):
    assert people(*texts) == [names]


@pytest.mark.parametrize(
    ("texts", "groups"),
    [
        (["Met Priya Rao.", "Met Priya Shah.", "Priya S. rang."], [["Priya Rao"], ["Priya S", "Priya Shah"]]),
        (["Dan rang.", "Lunch with Dan O.", "Dan said no."], [["Dan"], ["Dan O"]]),
        (["Sam rang.", "Lunch with work Sam.", "Sam said no."], [["Sam"], ["work Sam"]]),
        (["My brother Luca came.", "Met Luca Ferri."], [["Luca", "My brother"], ["Luca Ferri"]]),
        (["Met Mr. Turner.", "Met Mrs. Turner."], [["Mr. Turner"], ["Mrs. Turner"]]),
        (["Met Dr. Okoye.", "Met Dr. Olsen.", "Dr. O. rang."], [["Dr. O"], ["Dr. Okoye"], ["Dr. Olsen"]]),
        (["Met Mary Ann K.", "Mary Ann K. rang.", "Met Kofi."], [["Kofi"], ["Mary Ann K"]]),
        (["My sister is PREGNANT."], [["My sister"]]),
        (["Sam rang.", "After work Sam said no."], [["Sam"]]),
    ],
)
def test_namesakes_stay_apart(texts, groups):
    assert people(*texts) == groups


@pytest.mark.parametrize(
    "texts",
    [
        ["Sweets for Diwali.", "Diwali was loud."],
        ["Parked on King Street.", "Duke Street was shut."],
        ["Eventually the youngest spoke."],
        ["Zumba with nobody.", "Went to Zumba."],
        ["Stayed at Hotel Aurora.", "Hotel Aurora said no."],
        ["Drove to Mercy Hospital.", "Mercy Hospital called."],
        ["Wir waren im Kino und haben die Karten und das Popcorn mit dem Geld bezahlt."],
        ["Replacing the tuner took a day."],
        ["Met my sweetheart, Hall being shut.", *["Walked in the Hall."] * 30],
    ],
)
def test_feasts_shops_and_nouns_are_nobody(texts):
    assert people(*texts) == []


def test_an_ex_is_one_person_and_an_ex():
    [tom] = life_of("My husband Tom cooked.", "My ex-husband rang.").people.all

    assert (tom.name, tom.relation, len(tom.entries)) == ("Tom", "ex-husband", 2)


def test_an_authors_sister_is_not_the_owners():
    theirs = read_entry(stored(0, "My sister Nia came. My sister is ill.", author="Kofi"))
    life = Life([theirs, read_entry(stored(1, "My sister rang."))])

    assert {(one.name, one.relation, len(one.entries)) for one in life.people.all} == {
        ("Kofi", None, 1),
        ("Nia", None, 1),
        ("My sister", "sister", 1),
    }
