"""Runs in mem0's own environment: reads a JSON request a line, and answers each with a line.

mem0 is set up at its best without a language model: the same embedding model, with its keyword search and lemmatizer.
"""

import json
import os
import sys
from pathlib import Path
from typing import Any

_FOLDER = Path(os.environ["MEM0_DIR"])


def new_memory() -> Any:
    from bm25s.stopwords import STOPWORDS_EN_PLUS
    from fastembed import SparseTextEmbedding
    from mem0 import Memory

    folder = _FOLDER / "store"
    memory = Memory.from_config(
        {
            "embedder": {"provider": "huggingface", "config": {"model": "sentence-transformers/all-MiniLM-L6-v2"}},
            "vector_store": {"provider": "qdrant", "config": {"path": str(folder), "embedding_model_dims": 384}},
            "llm": {"provider": "openai", "config": {"api_key": "unused", "openai_base_url": "http://127.0.0.1:9"}},
            "history_db_path": f"{folder}.db",
        }
    )
    # That model is only a list of stop words. Without it, mem0 would quietly fall back to vectors alone.
    memory.vector_store._bm25_encoder = SparseTextEmbedding(
        "Qdrant/bm25", specific_model_path=str(_FOLDER), stopwords=set(STOPWORDS_EN_PLUS)
    )
    return memory


def main() -> None:
    import spacy

    if not spacy.util.is_package("en_core_web_sm"):
        sys.exit(f"mem0's keyword search needs a spaCy model: {sys.executable} -m spacy download en_core_web_sm")
    replies, sys.stdout = sys.stdout, sys.stderr
    memory, user = new_memory(), "nobody"
    for line in sys.stdin:
        request, reply = json.loads(line), []
        if "records" in request:
            user = request["user"]
            for record_id, text in request["records"]:
                memory.add(text, user_id=user, metadata={"record": record_id}, infer=False)
        else:
            found = memory.search(request["query"], top_k=request["top"], filters={"user_id": user})
            reply = [hit["metadata"]["record"] for hit in found["results"]]
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    main()
