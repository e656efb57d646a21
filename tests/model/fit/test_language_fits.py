import random

import numpy as np

from model.fit import intents, tuning
from reverie.answers.matching import Matches
from reverie.reading.intents import TABLE
from reverie.recall.embedders import embedder_named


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


def test_what_is_learnt_in_torch_is_what_the_onnx_model_then_does(embedder, tmp_path, monkeypatch):
    lesson = tuning.of_subjects(tuning.people_in(tuning.SUBJECTS)[0][:8], random.Random(0))
    pupil = tuning.Pupil()
    before = pupil.loss(lesson).item()

    pupil.learn([lesson] * 8)
    tuning.save([pupil, pupil], tmp_path / "changes.npz", "one lesson")

    monkeypatch.setattr("reverie.recall.tuning.CHANGES", tmp_path / "changes.npz")
    learnt = pupil.read(lesson.questions)[0].detach().numpy()
    shipped = Matches(["?"], lesson.questions, embedder_named().tuned).vectors
    assert pupil.loss(lesson).item() < before / 2
    assert (shipped * learnt).sum(axis=1).mean() > 0.95 > (embedder.embed(lesson.questions) * learnt).sum(axis=1).mean()
