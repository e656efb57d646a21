"""Every context of a run, chosen before the reader is asked anything."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from model.experiment import diary
from model.experiment.dataset import Dataset
from model.experiment.design import Arm, Design, Point
from model.experiment.grader import holds
from model.experiment.retrieval import CachingEmbedder, Shelf, within
from model.experiment.rows import Swept, Trial
from reverie.recall.embedders import Embedder
from reverie.text import tokens


class Planner:
    def __init__(self, design: Design, dataset: Dataset, embedder: Embedder) -> None:
        self._design, self._dataset, self._embedder = design, dataset, CachingEmbedder(embedder)
        self._evidence = [dataset.evidence(question) for question in dataset.questions]
        self._dated = design.entries is not None or any(fact.date for fact in dataset.facts)

    def trials(self) -> Iterator[Trial]:
        """In the order of asking. The arms take turns to go first, so that a drift in speed favours none."""
        arms = self._design.arms
        for seed in range(self._design.seeds):
            with self._shelf(seed, self._design.entries) as shelf:
                for number in range(len(self._dataset.questions)):
                    first = (seed + number) % len(arms)
                    for arm in arms[first:] + arms[:first]:
                        yield self._trial(shelf, arm, seed, number)

    def sweep(self, points: Iterable[Point]) -> Iterator[Swept]:
        """Whether the answer is in the context at each point, under the first seed. No reader is needed."""
        arms = {arm.method: arm for arm in self._design.arms}
        answerable = [number for number, question in enumerate(self._dataset.questions) if question.answers]
        for (k, size), here in groupby(points, lambda point: (point.k, point.entries)):
            with self._shelf(0, size) as shelf:
                for point in here:
                    arm = arms[point.method].model_copy(update={"k": k})
                    present = "".join(str(int(self._trial(shelf, arm, 0, number).present)) for number in answerable)
                    yield Swept(**point.model_dump(), present=present)

    def _shelf(self, seed: int, size: int | None) -> Shelf:
        entries = diary.buried(self._dataset, size) if size else diary.repeated(self._dataset, seed)
        return Shelf(entries, self._dataset.subject, seed, self._embedder)

    def _trial(self, shelf: Shelf, arm: Arm, seed: int, number: int) -> Trial:
        question = self._dataset.questions[number]
        context = within(self._design.budget, shelf.ranked(arm, question.question), dated=self._dated)
        evidence = [text for text, line in context.items() if line.facts & self._evidence[number]]
        return Trial(
            arm=arm.name,
            seed=seed,
            question=number,
            context=tuple(context),
            context_tokens=sum(len(tokens(text)) for text in context),
            retrieved=bool(evidence),
            present=any(holds(text, question.answers) for text in evidence),
        )
