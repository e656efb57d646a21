"""Keeping what is derived current: vectors that are still to come, a change of model, a change of analysis."""

from reverie.recall import analysis
from reverie.records import Progress
from reverie.scope import Scope, refuse_newer_analysis
from reverie.store import audit, cells, entries, passages
from reverie.writing.observing import next_write, refuse_erased
from reverie.writing.revising import with_readings

_BATCH = 128
_READ_BATCH = 500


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
        with next_write(scope, generation) as ledger:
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
        with next_write(scope, generation) as ledger:
            if not passages.unembedded(ledger, model):  # else entries came meanwhile
                passages.keep_only_vectors_of(ledger, model)
                if ledger.state.embedder != model:
                    ledger.state.embedder = model
                    audit.log(ledger, "reindex", {"passages": made})
                break
    return made


def read_if_outdated(scope: Scope) -> None:
    with scope.reading() as ledger:
        refuse_newer_analysis(ledger)
        is_outdated = ledger.exists and ledger.state.analysis_version != analysis.ANALYSIS_VERSION
    if is_outdated:
        read_again(scope)


def read_again(scope: Scope) -> None:
    """After an upgrade that changed what is read from text. Ids and vectors stay, and it can stop at any point."""
    with scope.writing() as ledger:
        if ledger.state.analysis_version != analysis.ANALYSIS_VERSION:
            passages.forget_readings(ledger)
            cells.refold(ledger)
            ledger.state.analysis_version = analysis.ANALYSIS_VERSION
    while True:
        with scope.reading() as ledger:
            stored = entries.find(ledger, passages.unread(ledger, _READ_BATCH))
            by_entry = passages.of_entries(ledger, [entry.id for entry in stored])
        if not stored:
            return
        read = [passage for entry in stored for passage in with_readings(entry, by_entry[entry.id])]
        with scope.writing() as ledger:  # an entry that changed meanwhile has passages with other ids
            passages.set_readings(ledger, read)
            ledger.touch(by_entry)
