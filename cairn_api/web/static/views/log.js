// The log: which cells went to which model and when, and all else that happened.

import { api, unlessGone } from "../api.js";
import { h } from "../dom.js";
import { capital, moment, number, plural } from "../format.js";
import { heading, notice, outlet, pagedList } from "../parts/controls.js";
import { quotation } from "../parts/words.js";

const LEAD = "It holds ids, counts and times, and never a word, so what you erase is gone from here too.";
const ACTIONS = {
  ask: "Question",
  briefing: "Briefing",
  observe: "Wrote",
  import: "Imported",
  restore: "Restored",
  edit: "Edited",
  forget: "Forgot",
  reindex: "Reindexed",
};
const ENTRIES_AT_ONCE = 20;

export const log = {
  title: "Log",
  async render([which]) {
    const disclosures = which !== "all";
    const pageAt = (cursor) => api.get("/audit", { disclosures, limit: 50, cursor });
    const first = await pageAt(null);
    const tab = (label, href, current) => h("a", { href, "aria-current": current && "page" }, label);
    const nothing = disclosures ? "No cell has ever gone to a model." : "Nothing has happened yet.";
    return h(
      "div.view",
      heading("Log", LEAD),
      h(
        "nav.tabs",
        { "aria-label": "Kinds of event" },
        tab("Sent to a model", "#/log", disclosures),
        tab("Everything", "#/log/all", !disclosures),
      ),
      first.total ? pagedList("ol.rows.events", first, pageAt, row) : notice(nothing),
    );
  },
};

function row(event) {
  const action = ACTIONS[event.action] ?? capital(event.action.replace(/[_.:]/g, " ").replace("mcp", "MCP"));
  const when = h("time.meta", { datetime: event.at }, moment(event.at));
  if (!event.model) {
    const counts = Object.entries(event.counts).filter(([, count]) => count);
    const told = counts.map(counted).join(", ");
    return h("li", h("div.event", h("span", h("b", action), " ", h("span.muted", told)), when));
  }
  const cells = outlet();
  const told = [`${plural(event.cell_ids.length, "cell")} to `, h("bdi", event.model)];
  const details = h(
    "details",
    { ontoggle: () => details.open && cells.show("Looking the cells up…", () => sentCells(event)) },
    h("summary.event", h("span", h("b", action), " ", h("span.muted", told)), when),
    cells.node,
  );
  return h("li", details);
}

/** "entries_deleted" and 1 make "1 entry deleted". */
function counted([name, count]) {
  const words = name.replace("_", " ");
  return `${number(count)} ${count === 1 ? words.replace(/ies\b/, "y").replace(/s\b/, "") : words}`;
}

async function sentCells(event) {
  const left = new Set(event.cell_ids);
  const lines = [];
  for (let at = 0; at < event.entry_ids.length; at += ENTRIES_AT_ONCE) {
    const ids = event.entry_ids.slice(at, at + ENTRIES_AT_ONCE);
    for (const entry of await Promise.all(ids.map((id) => unlessGone(api.get(`/entries/${id}`))))) {
      for (const { id, template } of entry?.cells.filter((cell) => left.delete(cell.id)) ?? []) {
        lines.push({ text: template, entry_id: entry.id, cell_ids: [id], occurred_at: entry.occurred_at });
      }
    }
  }
  return [
    h(
      "ul",
      lines.map((line) => h("li", quotation(line))),
    ),
    left.size > 0 && h("p.meta", `${plural(left.size, "cell")} erased since.`),
  ];
}
