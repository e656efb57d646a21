"""Attempts with their grades. Rows hold no grade: it is worked out each time from the reply and the manifest."""

from collections.abc import Sequence
from dataclasses import dataclass

from model.experiment.dataset import Question
from model.experiment.grader import is_right
from model.experiment.manifest import Manifest
from model.experiment.rows import Attempt, Row

MISSES = NOT_RETRIEVED, CUT, MISREAD, INVENTED = "not retrieved", "cut by the window", "misread", "invented"


@dataclass(frozen=True, slots=True)
class Graded:
    """`right` is None without a reader."""

    attempt: Attempt
    question: Question
    right: bool | None

    @property
    def number(self) -> int:
        return self.attempt.question

    @property
    def tokens(self) -> int | None:
        """All that the reader took and gave, if it said so."""
        taken, given = self.attempt.reading.input_tokens, self.attempt.reading.output_tokens
        return None if taken is None or given is None else taken + given

    @property
    def miss(self) -> str | None:
        if self.right:
            return None
        if self.question.answers and not self.attempt.present:
            return CUT if self.attempt.retrieved else NOT_RETRIEVED
        if self.right is None:
            return None
        return MISREAD if self.question.answers or not self.attempt.reading.answer else INVENTED


Pair = tuple[Graded, Graded]


def by_arm(manifest: Manifest, rows: Sequence[Row]) -> dict[str, list[Graded]]:
    """Each arm's attempts that reached the reader, by question and seed. In a whole run, the lists pair up."""
    settled = {row.key: row for row in rows if isinstance(row, Attempt) and not row.reading.failure}
    arms: dict[str, list[Graded]] = {arm.name: [] for arm in manifest.design.arms}
    for attempt in sorted(settled.values(), key=lambda attempt: (attempt.question, attempt.seed)):
        question, reply = manifest.questions[attempt.question], attempt.reading.answer
        right = None if reply is None else is_right(reply, question.answers, question.outdated)
        arms[attempt.arm].append(Graded(attempt, question, right))
    return arms
