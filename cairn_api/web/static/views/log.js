// The log: which cells went to which model and when, and all else that happened.

import { api, unlessGone } from "../api.js";
import { h } from "../dom.js";
import { capital, moment, number, plural, shortened } from "../format.js";
import { heading, notice, outlet, pagedList } from "../parts/controls.js";
import { quotationRow } from "../parts/words.js";

const LEAD = "It holds ids, counts and times, and never a word, so what you erase is gone from here too.";
const ACTIONS = {
  ask: "Question",
  briefing: "Briefing",
  observe: "Wrote",
  import: "Imported",
  restore: "Restored",
  export: "Exported",
  sign_out: "Signed out everywhere",
  edit: "Edited",
  forget: "Erased",
  correct: "Corrected",
  reindex: "Reindexed",
};
const OUTCOMES = { failed: "No answer came", sending: "No outcome yet" };
const ENTRIES_AT_ONCE = 20;

export const log = {
  title: "Log",
  async render({ args: [which] }) {
    const disclosures = which !== "all";
    const pageAt = async (cursor) => {
      const page = await api.get("/audit", { disclosures, limit: 50, cursor });
      return { ...page, items: withImportsJoined(page.items) };
    };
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

/** An import is logged a batch at a time, so batches that follow each other within a minute make one row. */
function withImportsJoined(events) {
  const rows = [];
  events.forEach((event, at) => {
    const [newer, row] = [events[at - 1], rows.at(-1)];
    const isBatch = ["import", "restore"].includes(event.action) && newer?.action === event.action;
    if (!isBatch || Date.parse(newer.at) - Date.parse(event.at) > 60_000) return rows.push(structuredClone(event));
    row.entry_ids.push(...event.entry_ids);
    for (const [name, count] of Object.entries(event.counts)) row.counts[name] = (row.counts[name] ?? 0) + count;
  });
  return rows;
}

function row(event) {
  const action = ACTIONS[event.action] ?? capital(event.action.replace(/[_.:]/g, " ").replace("mcp", "MCP"));
  const outcome = OUTCOMES[event.outcome] && h("span.chip", OUTCOMES[event.outcome]);
  const when = h("time.meta", { datetime: event.at }, moment(event.at));
  const line = [h("span", h("b", action), " ", h("span.muted", told(event))), outcome, when];
  if (!event.entry_ids.length) return h("li", h("div.event", line));
  const below = outlet();
  const ontoggle = () => details.open && below.show("Looking…", () => (event.model ? sentCells : entriesOf)(event));
  const details = h("details", { ontoggle }, h("summary.event", line), below.node);
  return h("li", details);
}

function told({ action, model, counts, cell_ids, entry_ids }) {
  const parts = (...all) => all.filter(Boolean).join(", ");
  const some = (count, noun) => count > 0 && plural(count, noun);
  const entries = plural(entry_ids.length, "entry");
  if (model) {
    const sent = parts(plural(cell_ids.length, "cell"), some(counts.events, "event"), some(counts.mails, "mail"));
    return [`${sent} to `, h("bdi", model)];
  }
  if (action === "forget") {
    const cut = some(counts.entries_changed, "entry");
    return parts(some(counts.entries_deleted, "whole entry"), cut && `words from ${cut}`);
  }
  if (action === "edit")
    return parts(entries, counts.cells_deleted > 0 && `erasing ${plural(counts.cells_deleted, "cell")}`);
  if (action === "export")
    return h("a", { href: "#/timeline" }, `the whole memory (${plural(counts.entries, "entry")})`);
  if (action === "sign_out") return `ending ${plural(counts.tokens, "token")}`;
  if (action === "correct") return `what Cairn makes of ${entries}`;
  if ("added" in counts) return parts(some(counts.added, "new entry"), some(counts.updated, "changed entry"));
  return parts(
    ...Object.entries(counts)
      .filter(([, count]) => count)
      .map(counted),
  );
}

const entriesAt = (ids) => Promise.all(ids.map((id) => unlessGone(api.get(`/entries/${id}`))));

async function entriesOf({ entry_ids: ids }) {
  const found = await entriesAt(ids.slice(0, ENTRIES_AT_ONCE));
  const line = ({ id, text, occurred_at }) => ({ entry_id: id, text: shortened(text, 160), occurred_at });
  const gone = found.filter((entry) => !entry).length;
  return [
    h("ul", found.filter(Boolean).map(line).map(quotationRow)),
    gone > 0 && h("p.meta", `${plural(gone, "entry")} no longer in your memory.`),
    ids.length > found.length && h("p.meta", `And ${number(ids.length - found.length)} more.`),
  ];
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
    for (const entry of await entriesAt(ids)) {
      for (const { id, template } of entry?.cells.filter((cell) => left.delete(cell.id)) ?? []) {
        lines.push({ text: template, entry_id: entry.id, cell_ids: [id], occurred_at: entry.occurred_at });
      }
    }
  }
  return [h("ul", lines.map(quotationRow)), left.size > 0 && h("p.meta", `${plural(left.size, "cell")} erased since.`)];
}
