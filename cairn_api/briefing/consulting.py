"""Sending a person's words to a model: logged first, and withdrawn if they are erased meanwhile."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from typing import TYPE_CHECKING, Protocol, TypeVar

from cairn_api import llm
from cairn_api.briefing.noticed import Source
from reverie.errors import Conflict, InvalidInput, Stale, StoreUnavailable
from reverie.records import Checkpoint
from reverie.retrying import retried

if TYPE_CHECKING:  # the client imports this module for its records, and does without NumPy
    from reverie import Memory

_RANGE = re.compile(r"([0-9]{1,3})(?:[-–]([0-9]{1,3}))?")
_CITATION = re.compile(rf" ?\[({_RANGE.pattern}(?:\s*,\s*{_RANGE.pattern})*)\]")
_WITHDRAWN = "The memory changed while the model was writing, so its reply is withheld. Ask again."


@dataclass(frozen=True, slots=True)
class Prompt:
    """Exactly what a model gets."""

    system: str
    user: str

    @property
    def digest(self) -> str:
        return sha256(f"{self.system}\0{self.user}".encode()).hexdigest()[:32]


@dataclass(frozen=True, slots=True)
class Prose:
    """What a model wrote, or else a `note` on why there is nothing. `sent` is whether the prompt left."""

    text: str | None = None
    citations: list[Source] = field(default_factory=list)
    model: str | None = None
    usage: llm.Usage | None = None
    note: str | None = None
    sent: bool = False


class Material(Protocol):
    """What was gathered from memory. Without a prompt, there is nothing to ask."""

    @property
    def prompt(self) -> Prompt | None: ...

    @property
    def sources(self) -> Sequence[Source]: ...

    @property
    def entry_ids(self) -> Collection[str]:
        """Every entry whose words the caller will see, sent or not."""


Gathered = TypeVar("Gathered", bound=Material)


def consult(
    memory: "Memory",
    gather: Callable[[], Gathered],
    *,
    send: bool,
    action: str,
    expect: str | None = None,
    counts: Mapping[str, int] | None = None,
) -> tuple[Gathered, Prose]:
    """Gather, and ask the model. Whatever goes wrong with the model, the caller gets what was gathered.

    With `expect`, only the prompt with that digest is sent. `counts` say what goes beside the sources, for the log.
    """
    withdrawn: Prose | None = None

    def attempt() -> tuple[Gathered, Prose]:
        nonlocal withdrawn
        mark = memory.mark()
        material = gather()
        if send and not withdrawn and expect not in (None, material.prompt and material.prompt.digest):
            raise Conflict("The prompt is no longer the one that was previewed, so nothing was sent. Preview again.")
        if withdrawn or material.prompt is None:
            prose = withdrawn or Prose()
        elif not send:
            prose = Prose(note="Nothing was sent to a model, as asked.")
        else:
            try:
                prose = _sent(memory, mark, material.prompt, material.sources, action, counts or {})
            except llm.NoModel as error:
                prose = Prose(note=str(error))
            except StoreUnavailable as error:
                prose = Prose(note=f"Nothing was sent, because it could not be logged first. {error}")
        if not memory.changed(material.entry_ids, since=mark):
            return material, prose
        if prose.sent:
            withdrawn = Prose(usage=prose.usage, note=_WITHDRAWN, sent=True)
        raise Stale("An entry changed while it was read.")

    return retried(attempt)


def _sent(
    memory: "Memory",
    since: Checkpoint,
    prompt: Prompt,
    sources: Sequence[Source],
    action: str,
    counts: Mapping[str, int],
) -> Prose:
    client = llm.connect()
    cells: dict[str, list[str]] = {}
    for source in sources:
        cells.setdefault(source.entry_id, []).extend(source.cell_ids)
    logged = memory.disclose(cells, since=since, model=client.model, action=action, counts=counts)
    prose = _complete(client, prompt, sources)
    with suppress(StoreUnavailable, InvalidInput):  # the send is in the log, and the reply must not be lost over this
        memory.conclude(logged or "", answered=prose.text is not None, model=prose.model)
    return prose


def _complete(client: llm.Client, prompt: Prompt, sources: Sequence[Source]) -> Prose:
    try:
        reply = client.complete(system=prompt.system, prompt=prompt.user)
    except llm.ModelFailure as failure:
        return Prose(usage=getattr(failure, "usage", None), note=str(failure), sent=True)
    text, citations, invented = _checked(reply.text, sources)
    note = "The model cited something that it was not sent; that citation was removed." if invented else None
    return Prose(text, citations, reply.model, reply.usage, note, sent=True)


def _checked(text: str, sources: Sequence[Source]) -> tuple[str, list[Source], bool]:
    """The text with only the citations of what was sent, those sources, and whether it had any other."""
    sent = {source.number: source for source in sources}
    cited: list[int] = []

    def keep_known(found: re.Match[str]) -> str:
        ends = [sorted((int(first), int(last or first))) for first, last in _RANGE.findall(found[1])]
        numbers = [number for first, last in ends for number in range(first, last + 1)]
        cited.extend(numbers)
        known = "".join(f"[{number}]" for number in numbers if number in sent)
        return found[0].partition("[")[0] + known if known else ""

    text = _CITATION.sub(keep_known, text).strip()
    return text, [sent[number] for number in dict.fromkeys(cited) if number in sent], not sent.keys() >= set(cited)
