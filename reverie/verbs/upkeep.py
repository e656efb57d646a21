"""Keeping what is derived current: vectors that are still to come, a change of model, a change of analysis."""

from reverie.recall.index import ANALYSIS_VERSION
from reverie.records import Progress
from reverie.store import audit, entries, passages
from reverie.verbs.observing import carrying_on, refuse_erased
from reverie.verbs.revising import Revision, revise
from reverie.verbs.scope import Scope

_BATCH = 128


def embed_missing(scope: Scope, progress: Progress | None = None) -> int:
    """Give each passage a vector of the model in use, a batch a transaction. Gives how many it made."""
    model = scope.embedder.name
    with scope.reading() as ledger:
        missing, generation = passages.unembedded(ledger, model), ledger.state.generation
    for first in range(0, len(missing), _BATCH):
        if progress:
            progress(first, len(missing))
        with scope.reading() as ledger:
            refuse_erased(ledger, generation)
            texts = {id: one.text for id, one in passages.excerpts(ledger, missing[first : first + _BATCH]).items()}
        vectors = scope.vectors(texts.values())
        with carrying_on(scope, generation) as ledger:
            gained = passages.add_vectors(ledger, model, {id: vectors[text] for id, text in texts.items()})
            ledger.touch(gained if ledger.state.embedder == model else ())
    if progress:
        progress(len(missing), len(missing))
    return len(missing)


def reindex(scope: Scope, progress: Progress | None) -> int:
    """Switch to the model in use. The old one serves until the last new vector is in, so this can stop at any point."""
    with scope.reading() as ledger:
        generation = ledger.state.generation
    made, model = 0, scope.embedder.name
    while generation:
        made += embed_missing(scope, progress)
        with carrying_on(scope, generation) as ledger:
            if not passages.unembedded(ledger, model):  # else entries came meanwhile
                passages.keep_only_vectors_of(ledger, model)
                if ledger.state.embedder != model:
                    ledger.state.embedder = model
                    audit.log(ledger, "reindex", {"passages": made})
                break
    return made


def reanalyze(scope: Scope) -> None:
    """Analyze every passage again, after an upgrade that changed what ranking stores. Vectors are kept."""
    with scope.writing() as ledger:
        if ledger.state.analysis_version == ANALYSIS_VERSION:
            return
        after = 0
        while stored := entries.arrived_after(ledger, after, _BATCH):
            revise(ledger, [Revision(entry, entry) for entry in stored], {})
            after = stored[-1].number
        ledger.state.analysis_version = ANALYSIS_VERSION
