"""Results as Markdown, ready for the docs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field


@dataclass(slots=True)
class Results:
    """Tables are printed as they come. The targets are gathered for one table at the end."""

    targets: list[tuple[str, str, str, str]] = field(default_factory=list)

    def table(self, title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        lines = [header, ["---"] * len(header), *rows]
        print(f"\n### {title}\n", *("| " + " | ".join(map(_cell, line)) + " |" for line in lines), sep="\n", flush=True)

    def at_least(self, name: str, measured: float, target: float) -> None:
        self._target(name, measured, f"at least {target:g}", met=measured >= target)

    def at_most(self, name: str, measured: float, target: float) -> None:
        self._target(name, measured, f"at most {target:g}", met=measured <= target)

    def finish(self) -> None:
        self.table("Targets", ["", "Measured", "Target", "Met"], self.targets)

    def _target(self, name: str, measured: float, target: str, *, met: bool) -> None:
        self.targets.append((name, _cell(measured), target, "yes" if met else "**no**"))


def _cell(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    return f"{value:.3f}" if value <= 1 else f"{value:.1f}" if value < 100 else f"{value:,.0f}"
