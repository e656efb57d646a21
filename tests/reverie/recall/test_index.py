import pickle
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model.bench.storeless import stored
from reverie.reading.reader import read
from reverie.recall.analysis import analyze
from reverie.recall.index import Index, Query
from reverie.recall.keywords import K1, B, match_words
from reverie.recall.question import read_question
from reverie.recall.tables import Tables
from reverie.recall.vectors import pack
from reverie.stored import StoredPassage
from reverie.text.words import term

NOW = datetime(2026, 3, 20, tzinfo=UTC)
TEXTS = [
    "I live in Leeds.",
    "We moved to York yesterday.",
    "Did you feed the puppy?",
    "Yes, and the puppy ate the puppy biscuits.",
    "Invoice AB-1234-77 is paid.",
    "Ik heb de honden uitgelaten.",
    "It is.",
]
QUESTIONS = ["where do I live", "When did Ann feed the dog?", "ab123477", "what happened yesterday", "Call with Ann"]


@pytest.fixture(scope="module")
def embed(embedder):
    known = {}
    return lambda texts: np.array(
        [known[t] if t in known else known.setdefault(t, embedder.embed([t])[0]) for t in texts]
    )


def entry(embed, number, texts, hours_ago=0, author=None, private=False, embedded=True):
    at = NOW - timedelta(hours=hours_ago)
    passages = [
        StoredPassage(
            10 * number + part, "", 0, 0, analysis(text, at), b"", pack(embed([text])[0]) if embedded else None
        )
        for part, text in enumerate(texts)
    ]
    return replace(stored(number, "", at, author, (), private), id=f"entry-{number}"), passages


def analysis(text, at=NOW):
    return analyze(text, read(text, at.date()))


def apart(entries):
    return [one for one, _ in entries], {one.id: passages for one, passages in entries}


contents = st.tuples(
    st.lists(st.sampled_from(TEXTS), min_size=1, max_size=3),
    st.sampled_from([0, 1, 24, 2000]),
    st.sampled_from([None, "Ann", "Bo"]),
    st.booleans(),
    st.sampled_from([True, True, False]),
)


@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 7), st.none() | contents), max_size=20))
def test_after_any_changes_the_index_answers_as_a_new_one(embed, changes):
    live, present = Index(), {}
    for number, content in changes:
        if content is None:
            present.pop(number, None)
            live.update([], {}, [f"entry-{number}"])
        else:
            present[number] = entry(embed, number, *content)
            live.update(*apart([present[number]]))
        live.search(Query(QUESTIONS[0], embed, NOW))
    rebuilt = Index()
    rebuilt.update(*apart([present[number] for number in sorted(present, reverse=True)]))

    for text in QUESTIONS:
        for options in ({}, {"briefing": True, "include_private": False}):
            query = Query(text, embed, NOW, **options)
            assert live.search(query) == rebuilt.search(query)
    assert len(live.search(Query("anything", embed, NOW))) == len(present)


def test_a_removed_entry_leaves_neither_terms_nor_vector(embed):
    index = Index()
    index.update(*apart([entry(embed, 1, ["The kettle is broken."]), entry(embed, 2, ["A zeppelin passed."])]))
    index.search(Query("zeppelin", embed, NOW))
    hashed = term("zeppelin").to_bytes(4, "little")
    vector = embed(["A zeppelin passed."])[0].astype(np.float16).astype(np.float32).tobytes()
    assert hashed in pickle.dumps(index) and vector in pickle.dumps(index)

    index.update([], {}, ["entry-2"])

    assert hashed not in pickle.dumps(index) and vector not in pickle.dumps(index)


def test_an_analysis_holds_no_readable_word():
    packed = analysis("Zeppelin ticket ZX-99173 for Tuesday").lower()
    assert not any(word in packed for word in (b"zeppelin", b"ticket", b"99173", b"tuesday"))


def test_a_passage_without_its_vector_is_found_by_its_words(embed):
    index = Index()
    index.update(*apart([entry(embed, 1, [TEXTS[0]]), entry(embed, 2, ["A zeppelin passed."], 99, embedded=False)]))
    assert index.search(Query("zeppelin", embed, NOW))[0].entry_id == "entry-2"


def test_a_limit_above_the_usual_candidates_is_filled(embed):
    index = Index()
    index.update(*apart([entry(embed, number, [TEXTS[0], TEXTS[1]], number) for number in range(400)]))
    assert len({hit.entry_id for hit in index.search(Query("Leeds", embed, NOW, limit=300))}) == 300


def test_keyword_scores_are_those_of_bm25s(embed):
    bm25s = pytest.importorskip("bm25s")
    texts = ["Zorb quux zorb blick", "Quux frob", "Blick blick frob wug zorb", "Wug wug blick"]
    tables = Tables()
    tables.add(*apart([entry(embed, number, [text]) for number, text in enumerate(texts)]))
    reference = bm25s.BM25(k1=K1, b=B, method="lucene")
    reference.index([text.lower().split() for text in texts], show_progress=False)

    ours = match_words(read_question("zorb frob", NOW.date(), tables), tables).strength.sum(axis=0)

    assert ours / (K1 + 1) == pytest.approx(reference.get_scores(["zorb", "frob"]), rel=1e-5)
