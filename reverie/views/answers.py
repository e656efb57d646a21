"""Answering a question from the index and the life."""

from reverie.records import Findings
from reverie.scope import Scope
from reverie.times import When
from reverie.views.recalling import recall

_HITS = 10


def answer(scope: Scope, question: str, now: When | None, include_private: bool) -> Findings:
    return Findings([hit for hit, _ in recall(scope, question, _HITS, now=now, include_private=include_private)])
