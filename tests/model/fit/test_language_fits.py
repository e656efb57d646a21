import random
import shutil
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest

from model.bench.lives import TRAINING, lives_in, stories_in, tuning_lives
from model.embedding import CachingEmbedder
from model.fit import intents, lens, topic_tuning, tuning
from model.fit.answers import Example
from model.fit.pupil import Pupil, save
from reverie.reading.intents import TABLE
from reverie.recall.embedders import embedder_named, wholes
from reverie.recall.lens import lens_for
from reverie.recall.tuning import changes_file


def test_the_shipped_intents_are_those_of_their_sentences(tmp_path, monkeypatch):
    monkeypatch.setattr(intents, "TABLE", tmp_path / TABLE.name)

    intents.fit(tmp_path)

    with np.load(TABLE) as shipped, np.load(intents.TABLE) as fitted:
        assert shipped["grams"].tolist() == fitted["grams"].tolist()
        assert np.abs(shipped["hundredths"] - fitted["hundredths"]).max() <= 3


def test_a_lesson_has_questions_without_an_answer_and_entries_without_a_question(tmp_path):
    (tmp_path / "one.txt").write_text("# a baker\n\n? Rent?\n- 900.\n- 975 now.\n\n? Car?\n? Cat?\n\n- Rain.\n")

    [subjects] = tuning.people_in(tmp_path)
    lesson = tuning.of_subjects(subjects, random.Random(0))

    assert (lesson.questions, lesson.entries) == (["Rent?", "Car?", "Cat?"], ["900.", "975 now.", "Rain."])
    assert lesson.fits.tolist() == [[1, 1, 0], [0, 0, 0], [0, 0, 0]]


def test_a_story_gives_each_wording_of_a_topic_its_entries(tmp_path):
    lines = "? a my gout | the toe\n? b Ilse\n2026-01-04 - Rain.\n2026-01-05 ab Ilse saw it.\n2026-01-09 a Limping.\n"
    (tmp_path / "one.txt").write_text(f"# a baker\n{lines}")

    [story] = stories_in(tmp_path)
    lesson = topic_tuning.of_a_story(story, random.Random(0))

    assert [case["topic"] for case in story.forget] == ["my gout", "the toe", "Ilse"]
    assert (len(lesson.questions), lesson.entries) == (2, ["Rain.", "Ilse saw it.", "Limping."])
    assert lesson.fits.tolist() == [[0, 1, 1], [0, 1, 0]]


def read_by(pupil, texts):
    return wholes([pieces.detach().numpy() for pieces in pupil.pieces(texts)])


def test_texts_that_run_together_in_torch_are_read_as_each_is_alone(embedder):
    texts = ["Traded the van for a Skoda.", "Rain.", "The rent is 975 from March, says the agent.", "Snow."]

    assert (read_by(Pupil(), texts) * embedder.embed(texts)).sum(axis=1).min() > 0.97


@pytest.mark.parametrize(("kind", "known"), [("last", ["b", "c"]), ("first", ["a", "b"])])
def test_an_unlabelled_time_is_not_taken_for_none(kind, known):
    case = {"kind": "last", "expected": ["b"], "stale": []}
    example = Example("one", case, ["a", "b", "c"], SimpleNamespace(inquiry=SimpleNamespace(kind=kind)))

    labelled = example.labelled({"at": np.arange(3)})

    assert [("abc"[int(row["at"])], label) for row, label in labelled] == [(id, id == "b") for id in known]


@pytest.mark.parametrize(("purpose", "loss"), [("answers", tuning.loss), ("topics", topic_tuning.loss)])
def test_what_is_learnt_in_torch_is_what_the_onnx_model_then_does(embedder, tmp_path, monkeypatch, purpose, loss):
    shutil.copy(changes_file("questions"), tmp_path)
    monkeypatch.setattr("reverie.fitted.FOLDER", tmp_path)
    lesson = tuning.of_subjects(tuning.people_in(tuning.SUBJECTS)[0][:8], random.Random(0))
    pupil = Pupil("questions")
    before, unlearnt = loss(pupil, lesson).item(), read_by(pupil, lesson.questions)

    pupil.learn([lesson] * 20, loss)
    save([pupil, pupil], purpose, "one lesson")

    learnt = read_by(pupil, lesson.questions)
    shipped = wholes(embedder_named().tuned[purpose](lesson.questions))
    assert loss(pupil, lesson).item() < 0.75 * before
    assert (shipped * learnt).sum(axis=1).mean() > max(0.95, (unlearnt * shipped).sum(axis=1).mean())


def test_the_shipped_lens_puts_an_answer_first_more_often(embedder):
    firsts, learnt = Counter(), tuning_lives()
    for life in [life for life in lives_in(TRAINING) if life not in learnt][:6]:
        entries = embedder.embed([entry["text"] for entry in life.entries])
        for case, vector in zip(
            life.questions, embedder.embed([one["question"] for one in life.questions]), strict=True
        ):
            for model in (embedder.name, "another"):
                first = life.entries[(entries @ lens_for(model)(vector)).argmax()]["id"]
                firsts[model] += first in case["expected"] + case["stale"]

    assert firsts[embedder.name] > firsts["another"] > 0


def test_the_lens_is_fitted_the_same_again(embedder):
    people, cached = tuning.people_in(tuning.SUBJECTS)[:2], CachingEmbedder(embedder)

    change = lens.fitted(people, cached)

    assert change.abs().max() > 0 and change.equal(lens.fitted(people, cached))
