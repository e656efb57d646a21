import random

import pytest

from reverie import Draft, Reverie

PEOPLE = ["Odile", "Marek", "the plumber", "my aunt", "Sunita", "a courier", "the choir", "Tobias"]
DEEDS = ["phoned about", "complained of", "paid for", "asked after", "mended", "forgot", "photographed", "sold"]
THINGS = ["the boiler", "a violin", "some tulips", "the tax form", "a canoe", "the attic", "fresh bread", "INV-77"]
QUERIES = ["who mended the boiler", "flowers", "INV-77", "what happened in March", "Odile"]
NOW = "2026-12-01"


def sentence(rng):
    return f"{rng.choice(PEOPLE).capitalize()} {rng.choice(DEEDS)} {rng.choice(THINGS)}."


def some_text(rng):
    return " ".join(sentence(rng) for _ in range(rng.choice([1, 1, 2, 3, 40])))


def some_time(rng):
    return f"2026-{rng.randint(2, 4):02}-0{rng.randint(1, 3)}T{rng.choice(['09:00', '09:30', '18:00'])}"


def change_something(memory, rng):
    entries = memory.entries(limit=1000).items
    verb = rng.choice(["add", "add", "add", "edit", "label", "cut", "delete"]) if entries else "add"
    entry = rng.choice(entries) if entries else None
    if verb == "add":
        memory.observe(some_text(rng), occurred_at=some_time(rng), author=rng.choice([None, "Odile"]))
    elif verb == "edit":
        memory.edit(entry.id, text=some_text(rng))
    elif verb == "label":
        memory.edit(entry.id, occurred_at=some_time(rng), private=not entry.private, tags=[rng.choice(THINGS)])
    elif verb == "cut":
        memory.forget_cell(rng.choice(entry.cells).id, everywhere=True)
    else:
        memory.forget_entry(entry.id)


@pytest.mark.parametrize("seed", range(3))
def test_after_any_changes_the_live_index_answers_as_a_rebuilt_one(memory, location, embedder, seed):
    rng = random.Random(seed)
    for step in range(1, 61):
        change_something(memory, rng)
        if rng.random() < 0.7:
            memory.recall(rng.choice(QUERIES))
        if step % 10:
            continue
        with Reverie.open(location, embedder=embedder) as fresh:
            for query in QUERIES:
                options = {"now": NOW, "include_private": rng.random() < 0.5}
                live, rebuilt = memory.recall(query, **options), fresh.memory("yusuf").recall(query, **options)
                assert [hit.score for hit in live] == pytest.approx([hit.score for hit in rebuilt], abs=1e-3)
                assert [(hit.entry_id, hit.text, hit.why, hit.confident) for hit in live] == [
                    (hit.entry_id, hit.text, hit.why, hit.confident) for hit in rebuilt
                ]
        standing = {cell.id for entry in memory.entries(limit=1000).items for cell in entry.cells}
        assert {cell.id for cell in memory.cells(limit=1000).items} == standing
        assert memory.cells().total == len(standing)


def test_a_synonym_question_finds_its_entry_among_two_thousand(embedded):
    rng = random.Random(0)
    for _ in range(2):
        embedded.observe_many(Draft(sentence(rng), some_time(rng)) for _ in range(1_000))
    home = embedded.observe("Yusuf's home is in Utrecht near the canal.", occurred_at="2026-01-05")

    [hit] = embedded.recall("In which city does Yusuf live?", limit=1)

    assert (hit.entry_id, hit.text, hit.cell_ids) == (home.id, home.text, (home.cells[0].id,))


def test_after_a_delete_and_a_restart_each_text_finds_its_own_entry(memory, location, embedder):
    texts = ["The apples are ripe.", "My bicycle has a flat tyre.", "The concert was loud.", "The dentist was kind."]
    entries = [memory.observe(text) for text in texts[:3]]
    memory.forget_entry(entries.pop(1).id)
    entries.append(memory.observe(texts[3]))

    with Reverie.open(location, embedder=embedder) as restarted:
        for reader in (memory, restarted.memory("yusuf")):
            assert [reader.recall(entry.text)[0].entry_id for entry in entries] == [entry.id for entry in entries]


def test_one_users_close_matches_do_not_crowd_out_anothers_weak_ones(reverie):
    reverie.memory("busy").observe_many([Draft("I love hiking in the mountains.")] * 1_000)
    reverie.memory("quiet").observe_many(Draft(f"Bought {thing}.") for thing in THINGS[:5])

    hits = reverie.memory("quiet").recall("hiking in the mountains")

    assert len(hits) == 5 and all(hit.text.startswith("Bought") for hit in hits)


def test_a_paraphrase_finds_a_fact_at_the_end_of_five_thousand_words(embedded):
    rng = random.Random(1)
    filler = " ".join(sentence(rng) for _ in range(1_100))
    embedded.observe_many(Draft(some_text(rng)) for _ in range(20))
    entry = embedded.observe(f"{filler} The doctor says that I am allergic to shellfish.")
    assert len(entry.text.split()) > 5_000

    hit = embedded.recall("Which seafood makes me ill?")[0]

    assert hit.entry_id == entry.id and "shellfish" in hit.text


def test_recall_keeps_to_the_dates_and_can_leave_private_entries_out(memory):
    for day, private in (("01", False), ("02", True), ("03", False)):
        memory.observe(f"Tea on day {day}.", occurred_at=f"2026-01-{day}T20:00", private=private)

    def days(**options):
        return sorted(hit.occurred_at.day for hit in memory.recall("tea", **options))

    assert days() == [1, 2, 3]
    assert days(until="2026-01-02") == [1, 2]
    assert days(since="2026-01-02", include_private=False) == [3]


def test_a_new_analysis_is_derived_without_embedding_again(embedded, folder, embedder, monkeypatch):
    entry = embedded.observe("Paid INV-77. It was late.")
    before = embedded.recall("INV-77", now=NOW)
    monkeypatch.setattr("reverie.writing.revising.passages_of", lambda text, cells: list(cells))
    monkeypatch.setattr("reverie.recall.analysis.ANALYSIS_VERSION", 1_000)

    with Reverie.open(folder, embedder=embedder) as upgraded:
        memory = upgraded.memory("yusuf")
        assert memory.recall("INV-77", now=NOW) == before
        assert memory.entry(entry.id) == entry and memory.reindex() == 0


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({}, "abc"),
        ({"tags": []}, "abc"),
        ({"tags": ["work"]}, "ab"),
        ({"tags": ["#WORK", "cafe"]}, "b"),
        ({"tags": ["wor"]}, ""),
        ({"author": "zoe"}, "bc"),
        ({"author": ""}, "a"),
        ({"tags": ["work"], "author": "Zoë"}, "b"),
    ],
)
def test_recall_and_the_list_keep_to_tags_and_author(memory, filters, expected):
    memory.observe("The boiler leaks.", source_id="a", tags=["Work"])
    memory.observe("The boiler is mended.", source_id="b", tags=["work", "Café"], author="Zoë")
    memory.observe("The boiler hums.", source_id="c", author="Zoë")

    assert {hit.source_id for hit in memory.recall("boiler", **filters)} == set(expected)
    first = memory.entries(limit=1, **filters)
    rest = memory.entries(cursor=first.next_cursor, **filters).items if first.next_cursor else []
    assert sorted(entry.source_id for entry in [*first.items, *rest]) == list(expected)
    assert first.total == len(expected)


def test_a_private_entry_lends_no_order_of_dates(reverie):
    def reasons(user, private_date):
        memory = reverie.memory(user)
        memory.observe("Dentist appointment on 7/9.", occurred_at="2026-06-01")
        memory.observe(f"Saw him on {private_date}.", occurred_at="2026-06-26", private=True)
        return memory.recall("What is on 9 July?", now="2026-07-01", include_private=False)[0].why

    assert reasons("one", "6/25/2026") == reasons("other", "25/6/2026")


@pytest.mark.parametrize(
    ("asked", "written"),
    [("Parmesan", "Parmazan"), ("alergic", "allergic"), ("plauge", "plague"), ("Cathrine", "Catherine")],
)
def test_a_word_that_the_memory_lacks_finds_its_near_spelling_and_claims_nothing(embedded, asked, written):
    rng = random.Random(0)
    embedded.observe_many(Draft(sentence(rng)) for _ in range(20))
    entry = embedded.observe(f"Dug a pit, and thought of the {written} all day.")

    best, *others = embedded.recall(asked)

    assert (best.entry_id, best.near_spellings, best.why) == (entry.id, (written,), ("near spelling",))
    assert not best.confident and not any(hit.near_spellings or hit.entry_id == entry.id for hit in others)
    assert not any(hit.near_spellings for hit in embedded.answer(asked).hits + embedded.recall(asked, briefing=True))


def test_no_word_is_respelled_that_the_memory_has_or_into_another_everyday_word(embedded):
    embedded.observe_many(map(Draft, ["Buried the Parmazan.", "Sold the horse."]))
    embedded.observe("Grated some Parmesan.", private=True)

    def respelled(query, **options):
        return [word for hit in embedded.recall(query, **options) for word in hit.near_spellings]

    assert respelled("Parmesan") == respelled("house") == []
    assert respelled("Parmesan", include_private=False) == ["Parmazan"]  # as if the private entry were not there


def test_a_near_spelling_never_passes_a_confident_hit(embedded):
    key = embedded.observe("The spare key to the shed is under the blue pot.")
    embedded.observe("Marieke rang.")

    best, second = embedded.recall("Where is the spare key to the shed, Marijke?")

    assert (best.entry_id, best.confident, second.near_spellings) == (key.id, True, ("Marieke",))


def test_an_empty_memory_has_no_near_spellings_either(memory, embedder):
    embedder.load()

    assert memory.recall("kayak", include_private=False) == []
