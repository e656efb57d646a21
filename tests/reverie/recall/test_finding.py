"""What a person asks, and what must come first."""

from datetime import UTC, datetime

import pytest

from model.bench.datasets import routine
from model.bench.systems import import_records
from reverie import Draft, Reverie
from reverie.errors import EmbedderMismatch
from reverie.recall.embedders import embedder_named


def first(memory, question, **options):
    return memory.recall(question, **options)[0]


def remember(memory, *texts):
    memory.observe_many(Draft(text, f"2025-{month:02}-10") for month, text in enumerate(texts, 1))


def test_a_paraphrase_is_found_among_2000_entries(crowded):
    fact = crowded.observe("Yusuf's home is in Utrecht near the canal.", occurred_at="2025-06-01T12:00")
    hit = first(crowded, "In which city does Yusuf live?")
    assert (hit.entry_id, hit.confident) == (fact.id, True)
    assert {"words", "meaning"} <= set(hit.why)


def test_what_is_written_every_day_still_answers_a_question_in_other_words(embedded):
    texts = ["Took my tablets."] * 4 + [
        "Painted the fence.",
        "Ilse has a new job.",
        "The car needs two tyres.",
        "Rain.",
    ]
    embedded.observe_many(Draft(text, f"2025-03-{day:02}") for day, text in enumerate(texts, 1))
    assert first(embedded, "Did I take my medication?").text == "Took my tablets."


def test_a_word_that_several_entries_have_still_counts_for_each(embedded):
    import_records(embedded, list(routine(60, datetime(2025, 1, 1, tzinfo=UTC), datetime(2025, 12, 1, tzinfo=UTC))))
    texts = ["The spare account is DE89 3704 0044 0532 0130 00.", "Opened another: GB82WEST12345698765432."]
    ids = {embedded.observe(text, occurred_at="2025-07-02").id for text in texts}
    assert first(embedded, "what is my IBAN").entry_id in ids


def test_one_rare_word_of_an_entry_is_enough_to_ask_for_it(crowded):
    entry = crowded.observe("Queued at the bank, then soup, and Pip chewed my galoshes.", occurred_at="2025-07-01")
    assert first(crowded, "What happened with the galoshes?").entry_id == entry.id


def test_a_fact_at_the_end_of_5000_words_is_found_by_a_paraphrase(crowded):
    ramble = " ".join(entry.text for entry in crowded.entries(limit=500, until="2025-05-01").items)
    assert len(ramble.split()) > 4500
    long = crowded.observe(f"{ramble} The spare key is hidden under the blue flowerpot.", occurred_at="2025-07-01")
    hits = crowded.recall("Where do we keep the extra key?", limit=3)
    assert [hit.entry_id for hit in hits if "flowerpot" in hit.text] == [long.id]


@pytest.mark.parametrize(
    "question", ["what is my passport number", "when did I visit Peru", "who is my accountant", "QX-4471-0093"]
)
def test_nothing_is_confident_where_nothing_is_known(crowded, question):
    hits = crowded.recall(question)
    assert len(hits) == 10 and not any(hit.confident for hit in hits)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Which instrument does Oriane play?", "Oriane passed her grade five on the oboe."),
        ("Which university does Leopold go to?", "Leopold has started his degree at Durham."),
    ],
)
def test_a_hit_with_the_person_is_confident_only_if_it_also_has_what_is_asked(crowded, question, answer):
    name = answer.split()[0]
    crowded.observe(f"Went for a long walk with {name}.", occurred_at="2025-03-01")
    nearest = first(crowded, question)
    assert name in nearest.text and not nearest.confident

    crowded.observe(answer, occurred_at="2025-04-01")
    assert [hit.text for hit in crowded.recall(question) if hit.confident] == [answer]


def test_an_agenda_item_brings_up_its_people_latest_first_and_not_every_lunch(crowded):
    older = crowded.observe("Wendeline lent me her ladder.", occurred_at="2025-02-01")
    newer = crowded.observe("Wendeline is off to Ghana in spring.", occurred_at="2025-12-01")

    def noticed(item):
        return [hit.entry_id for hit in crowded.recall(item, briefing=True, now="2026-01-05") if hit.confident]

    assert noticed("Lunch with Wendeline tomorrow") == [newer.id, older.id]
    assert noticed("Lunch with Barnaby") == noticed("Lunch") == []


@pytest.mark.parametrize(
    ("question", "old", "new"),
    [
        ("Where do I live?", "I live in Leeds.", "We moved to York."),
        ("Where does Ines live?", "Ines lives in Porto.", "Ines moved to Berlin last week."),
        ("What car do I drive?", "I drive a red Honda Civic.", "Sold the Honda and bought a Tesla."),
        ("What is my phone number?", "My phone number is 0113 496 0101.", "My phone number is 0161 496 0777."),
    ],
)
def test_a_changed_fact_comes_first_and_the_old_one_stays_dated(embedded, question, old, new):
    remember(embedded, old, "Baked bread.", new, "Rain all day.")
    hits = embedded.recall(question)[:2]
    assert [(hit.text, hit.occurred_at.month, hit.confident) for hit in hits] == [(new, 3, True), (old, 1, True)]


@pytest.mark.parametrize(
    ("question", "later"),
    [
        ("Where do I live?", "My brother moved to York."),
        ("Where do I live?", "I moved the sofa to the other wall."),
        ("Where do I live?", "We visited York for the weekend."),
        ("Where did I live before?", "We moved to York."),
    ],
)
def test_not_every_later_entry_is_a_change(embedded, question, later):
    remember(embedded, "I live in Leeds.", later)
    assert first(embedded, question).text == "I live in Leeds."


@pytest.mark.parametrize("question", ["Where does Ines live?", "where does ines live"])
@pytest.mark.parametrize("later", ["Ines switched to green tea.", "Ines was promoted to ward manager."])
def test_another_change_in_someones_life_replaces_nothing(embedded, question, later):
    remember(embedded, "Ines lives in Porto.", later)
    assert first(embedded, question).text == "Ines lives in Porto."


def test_yesterday_in_a_backdated_entry_is_the_day_before_that_entry(embedded):
    remember(embedded, "Yesterday I repotted the ferns.", "Yesterday I painted the fence.", "Cleaned the oven.")
    hit = first(embedded, "What did I do on 9 February 2025?", now="2026-01-01")
    assert (hit.text, hit.confident) == ("Yesterday I painted the fence.", True) and "date" in hit.why
    assert not any(hit.confident for hit in embedded.recall("What did I do yesterday?", now="2026-01-01"))


@pytest.mark.parametrize(
    ("zone", "before", "wanted", "after", "now"),
    [
        ("Pacific/Auckland", "2026-01-13T23:30", "2026-01-14T00:30", "2026-01-15T00:10", "2026-01-14T11:30Z"),
        ("Europe/Amsterdam", "2026-03-28T23:30", "2026-03-29T00:30", "2026-03-30T00:05", "2026-03-29T22:20Z"),
        ("America/New_York", "2026-10-31T23:50", "2026-11-01T23:30", "2026-11-02T00:10", "2026-11-03T04:30Z"),
    ],
)
def test_a_day_is_the_writers_own_after_midnight_and_across_a_clock_change(embedded, zone, before, wanted, after, now):
    embedded.set_timezone(zone)
    for text, at in {"Read a novel.": before, "Baked bread.": wanted, "Fixed the bike.": after}.items():
        embedded.observe(text, occurred_at=at)
    hits = embedded.recall("What did I do yesterday?", now=now)
    assert [hit.text for hit in hits if hit.confident] == [hits[0].text] == ["Baked bread."]


def test_a_month_without_a_year_means_the_latest_one_first(embedded):
    for at in ("2023-08-05", "2024-08-05", "2024-11-05"):
        embedded.observe("Went swimming.", occurred_at=at)
    hits = embedded.recall("swimming in August", now="2026-01-01")
    assert [str(hit.occurred_at.date()) for hit in hits] == ["2024-08-05", "2023-08-05", "2024-11-05"]


@pytest.mark.parametrize(
    ("typed", "month"),
    [
        ("GB82WEST12345698765432", 1),
        ("gb82 west 1234 5698 7654 32", 1),
        ("whose is DE89 3704 0044 0532 0130 00?", 2),
        ("ord 2031 0008", 4),
        ("ORD20310007", 3),
        ("kx19pzt", 5),
        ("0612345678", 6),
        ("٠٦١٢٣٤٥٦٧٨", 6),
    ],
)
def test_an_identifier_matches_however_it_is_spaced_or_cased(embedded, typed, month):
    remember(
        embedded,
        "Rent goes to GB82 WEST 1234 5698 7654 32 from now on.",
        "Opened DE89370400440532013000.",
        "Ordered shelves, ORD-2031-0007.",
        "Ordered lamps, ORD-2031-0008.",
        "The van is KX19 PZT.",
        "Plumber: 06-1234 5678.",
    )
    hit = first(embedded, typed)
    assert (hit.occurred_at.month, hit.confident) == (month, True) and "identifier" in hit.why


def test_an_identifier_is_found_by_the_name_of_its_kind(embedded):
    remember(embedded, "Opened DE89370400440532013000.", "Parcel DE00370400440532013000.", "Ivan is in Iran.")
    assert first(embedded, "what is my IBAN").occurred_at.month == 1


@pytest.mark.parametrize(
    ("keyword", "month"), [("fiets", 1), ("hond", 2), ("مدرسة", 3), ("سوق", 4), ("北京", 5), ("猫", 6), ("creme", 7)]
)
def test_keywords_work_in_other_languages(embedded, keyword, month):
    remember(
        embedded,
        "Ik heb de fietsen naar de schuur gebracht.",
        "Wij hebben de honden uitgelaten.",
        "ذهبت إلى المَدْرَسَة صباحا",
        "اشتريت الخبز من السوق",
        "我们坐火车去了北京。",
        "我的猫生病了。",
        "Une CRÈME brûlée.",
    )
    hit = first(embedded, keyword)
    assert hit.occurred_at.month == month and "words" in hit.why


def test_a_tag_and_an_author_count_as_words(embedded):
    remember(embedded, "Rain all day.", "Baked bread.")
    tagged = embedded.observe("Signed the papers.", tags=["mortgage"], author="Odile")
    assert first(embedded, "mortgage").entry_id == first(embedded, "Odile").entry_id == tagged.id


def test_an_answer_is_found_by_the_question_before_it(embedded):
    turns = [
        ("Ann", "Lovely weather for a walk."),
        ("Bo", "It is! What did you call your tortoise in the end?"),
        ("Ann", "Gerald, after a great-uncle."),
    ]
    embedded.observe_many(Draft(text, "2025-05-01T10:00", author=author) for author, text in turns)
    embedded.observe("Bought new boots.", occurred_at="2025-06-01", author="Ann")
    hit = first(embedded, "What is Ann's tortoise called?")
    assert hit.text == turns[2][1] and {"speaker", "words nearby"} <= set(hit.why)


def test_a_private_entry_lends_nothing_to_its_neighbours(embedded):
    embedded.observe("Is the biopsy result back?", author="Ann", private=True)
    embedded.observe("Not yet.", author="Bo")
    [hit] = embedded.recall("biopsy result", include_private=False)
    assert not hit.confident and not {"words nearby", "reply"} & set(hit.why)


@pytest.mark.parametrize("question", ["?", "the", "😀", "x" * 2000, "1 " * 1000, "in May " * 280, "Ann"])
def test_an_odd_question_still_gets_its_hits(embedded, question):
    embedded.observe("It is.", author="Ann")
    assert len(embedded.recall(question)) == len(embedded.recall(question, briefing=True)) == 1


def test_another_model_of_the_same_width_is_refused_until_a_reindex_and_then_crosses_languages(folder, embedder):
    pytest.importorskip("sentence_transformers")
    with Reverie.open(folder, embedder=embedder) as reverie:
        remember(reverie.memory("me"), "Mijn fiets is gestolen.", "De kat is ziek.", "Ik heb soep gekookt.")

    with Reverie.open(folder, embedder=embedder_named("paraphrase-multilingual-MiniLM-L12-v2")) as reverie:
        memory = reverie.memory("me")
        with pytest.raises(EmbedderMismatch, match="reindex"):
            memory.recall("Was my bicycle stolen?")
        memory.reindex()
        assert first(memory, "Was my bicycle stolen?").text == "Mijn fiets is gestolen."
        assert first(memory, "猫生病了吗").text == "De kat is ziek."
