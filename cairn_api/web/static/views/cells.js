// Every cell: all that Cairn knows.

import { api } from "../api.js";
import { h, newId } from "../dom.js";
import { plural } from "../format.js";
import { openCell } from "../parts/cell.js";
import { briefly, heading, iconButton, notice, outlet, pagedList, queryBar } from "../parts/controls.js";
import { quotation, sentMark } from "../parts/words.js";

const LEAD =
  "A cell is a few words of one sentence. Every word that you wrote lies in one, and Cairn knows nothing else.";
const LONGEST_FILTER = 256;

export const cells = {
  title: "Cells",
  async render({ kept }) {
    const results = outlet();
    const list = (q) =>
      results.show("Reading the cells…", async () => {
        if (q.length > LONGEST_FILTER) return notice("That is longer than any cell. Filter by a few words.");
        const pageAt = (cursor) => api.post("/cells/search", { q, cursor });
        const first = await pageAt(null);
        const tally = h("p.tally", { role: "status" }, plural(first.total, "cell"));
        return [tally, pagedList("ol.rows.cells", first, pageAt, row)];
      });
    await briefly(list(kept.typed.query?.trim() ?? ""));
    const label = "Words that a cell must hold";
    const bar = queryBar(kept, { label, placeholder: label, action: "Filter", focus: false }, list);
    return h("div.view", heading("Cells", LEAD), bar, results.node);
  },
};

function row(cell) {
  const line = {
    text: cell.template,
    entry_id: cell.entry_ids.at(-1),
    cell_ids: [cell.id],
    occurred_at: cell.last_seen,
  };
  const repeats = cell.count > 1 && h("span.chip", plural(cell.count, "time"));
  const link = quotation(line, repeats, cell.last_sent && sentMark("Went to a model"));
  link.id = newId();
  const erase = iconButton("forget", "Erase", () => openCell(cell.id));
  erase.setAttribute("aria-describedby", link.id);
  return h("li", link, erase);
}
