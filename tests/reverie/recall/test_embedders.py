import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
from huggingface_hub import try_to_load_from_cache
from hypothesis import given
from hypothesis import strategies as st

from reverie.errors import ModelUnavailable
from reverie.recall.embedders import DEFAULT_MODEL, ONNX_REVISION, OnnxEmbedder, TorchEmbedder, embedder_named
from reverie.recall.wordpieces import WordPieces

TEXTS = [
    "Had a migraine.",
    "Zoë's café bill came to €14,50 — naïvely, I paid twice!",
    "Invoice INV-2031-0007 went to pay@example.org.",
    "我昨天去了北京。 ذهبت إلى السوق",
    "We walked along the river until the rain drove us into a pub, where the landlord told us about the flood. " * 6,
]


def downloaded(embedder, name):
    embedder.load()
    return try_to_load_from_cache("Xenova/all-MiniLM-L6-v2", name, revision=ONNX_REVISION)


@pytest.fixture(scope="module")
def reference():
    pytest.importorskip("sentence_transformers")
    return TorchEmbedder(DEFAULT_MODEL)


@pytest.fixture(scope="module")
def tokenizers(embedder):
    library = pytest.importorskip("tokenizers").Tokenizer.from_file(downloaded(embedder, "tokenizer.json"))
    library.no_padding()
    library.no_truncation()
    return WordPieces(embedder.vocabulary()), library


def test_the_fast_path_gives_the_vectors_of_sentence_transformers(embedder, reference):
    assert (embedder.embed(TEXTS) * reference.embed(TEXTS)).sum(axis=1).min() > 0.97


@given(
    st.sampled_from(TEXTS)
    | st.text(st.characters(max_codepoint=0x24F) | st.sampled_from("北京ذهب한글я’…😀\u200d\u3000"))
)
def test_word_pieces_are_those_of_the_tokenizers_library(tokenizers, text):
    ours, library = tokenizers
    assert ours.encode(text) == library.encode(text, add_special_tokens=False).ids


@pytest.mark.parametrize("backend", ["embedder", "reference"])
def test_text_beyond_the_window_still_counts(backend, request):
    opening = "The committee went through the minutes of the last meeting. " * 30
    plain, with_ending, topic = request.getfixturevalue(backend).embed(
        [opening, opening + "A volcano erupted and lava buried the village. " * 20, "volcanic eruption"]
    )
    assert with_ending @ topic > plain @ topic + 0.1


def test_a_vector_is_of_unit_length_and_does_not_depend_on_its_batch(embedder):
    together = embedder.embed([*TEXTS, "", "\u200d"])
    assert np.allclose(np.linalg.norm(together, axis=1), 1, atol=1e-5)
    assert np.array_equal(together[0], embedder.embed(TEXTS[:1])[0])


@pytest.mark.parametrize("backend", ["embedder", "reference"])
def test_a_query_does_not_wait_for_an_import(backend, request):
    model = request.getfixturevalue(backend)
    model.load()
    importing = threading.Thread(target=model.embed, args=([TEXTS[1]] * 300,))
    importing.start()
    for _ in range(3):
        model.embed(["a question"])
    assert importing.is_alive()
    importing.join()


def test_a_folder_stands_in_for_the_download(embedder, tmp_path):
    folder = tmp_path / DEFAULT_MODEL
    (folder / "onnx").mkdir(parents=True)
    for name in ("tokenizer.json", "onnx/model_quantized.onnx"):
        shutil.copy(downloaded(embedder, name), folder / name)

    local = embedder_named(str(folder))

    assert (local.name, local.loaded) == (embedder.name, False)
    assert np.array_equal(local.embed(TEXTS), embedder.embed(TEXTS))
    assert np.array_equal(local.tuned["answers"](TEXTS)[0], embedder.tuned["answers"](TEXTS)[0])


def test_only_the_default_model_is_tuned_and_its_own_vectors_stay(embedder, tmp_path):
    before = embedder.embed(TEXTS)

    [for_answers], [for_topics] = (read(["Had a migraine."]) for read in embedder.tuned.values())

    assert len(for_answers) == len(for_topics) > 3 and not np.allclose(for_answers, for_topics, atol=0.1)
    assert np.array_equal(embedder.embed(TEXTS), before)
    assert OnnxEmbedder("another", tmp_path).tuned == {}


def test_a_damaged_model_says_how_to_point_at_a_folder(tmp_path):
    (tmp_path / "onnx").mkdir()
    (tmp_path / "onnx" / "model_quantized.onnx").write_text("not a model")
    with pytest.raises(ModelUnavailable, match="set CAIRN_EMBEDDER to a folder"):
        embedder_named(str(tmp_path)).load()


def test_a_model_has_one_name_however_it_is_written():
    assert embedder_named("sentence-transformers/all-MiniLM-L6-v2").name == embedder_named().name
    assert embedder_named("sentence-transformers/all-MiniLM-L12-v2").name == embedder_named("all-MiniLM-L12-v2").name


def test_the_default_needs_no_torch_and_turns_telemetry_off(embedder, monkeypatch):
    embedder.load()
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    code = """if True:
        import os, sys
        from reverie.recall.embedders import embedder_named

        def guard(event, arguments):
            if event == "import" and arguments[0] == "onnxruntime" and os.environ.get("ORT_DISABLE_TELEMETRY") != "1":
                os._exit(3)

        assert "onnxruntime" not in sys.modules
        sys.addaudithook(guard)
        embedder_named().embed(["hello"])
        assert not {"torch", "tokenizers"} & set(sys.modules)
    """
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_download_asks_for_the_pinned_revision(tmp_path):
    asked = []

    class EmptyHub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), EmptyHub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        home = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HOME": str(tmp_path), "NO_PROXY": "127.0.0.1"}
        others = {name: value for name, value in os.environ.items() if name not in ("HF_HUB_CACHE", "HF_HUB_OFFLINE")}
        code = "from reverie.recall.embedders import embedder_named; embedder_named().load()"
        ran = subprocess.run(
            [sys.executable, "-c", code], env=others | home, capture_output=True, text=True, check=False
        )
        hub.shutdown()

    assert "ModelUnavailable" in ran.stderr and asked and all(f"/{ONNX_REVISION}/" in path for path in asked)
