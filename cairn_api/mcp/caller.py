"""What every tool is given: whose memory it is, and the way out for what it shows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from cairn_api.disclosing import Shown, disclosed
from cairn_api.mcp.pages import Cursor, Json, page_of
from reverie import Memory


@dataclass(frozen=True, slots=True)
class Caller:
    """`name` is the client's, for the log of disclosures."""

    memory: Memory
    name: str

    def show(self, gather: Callable[[], Shown[Json]]) -> Json:
        return disclosed(self.memory, gather, model=self.name, action="mcp")

    def page(
        self,
        cursor: str | None,
        gather: Callable[[str | None], object],
        counts: Callable[[Json], Mapping[str, int] | None] = lambda _: None,
    ) -> Json:
        """A page of what `gather` gives for the verb's own cursor. Only that page's rows are logged."""
        place = Cursor.read(cursor)

        def shown() -> Shown[Json]:
            page, rows = page_of(gather(place.inner), place)
            return Shown(page, [(row["entry_id"], row["cell_ids"]) for row in rows if "cell_ids" in row], counts(page))

        return self.show(shown)
