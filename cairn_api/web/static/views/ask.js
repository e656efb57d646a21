// A question, answered from memory.

import { api } from "../api.js";
import { h } from "../dom.js";
import { plural } from "../format.js";
import { briefly, heading, longList, notice, outlet, queryBar, section } from "../parts/controls.js";
import { hitList } from "../parts/hits.js";
import { offerToSend } from "../parts/sending.js";
import { strip } from "../parts/strip.js";
import { sections } from "../parts/subjects.js";
import { quotation, quotationRow } from "../parts/words.js";

const LEAD = "Cairn finds your own words first. Whether a model gets to read them is up to you.";
const UNSURE = "Cairn is not sure that any entry answers this. These come nearest.";

export const ask = {
  title: "Ask",
  async render({ kept, handed }) {
    const results = outlet();
    const look = (question) => (question ? results.show("Looking…", () => answer(question, kept)) : results.clear());
    if (handed) kept.typed.query = handed.question;
    const placeholder = "What do you remember about me?";
    const bar = queryBar(kept, { label: "Your question", placeholder, action: "Ask" }, look);
    await briefly(look(kept.typed.query?.trim()));
    return h("div.view", heading("Ask", LEAD), bar, results.node);
  },
};

async function answer(question, kept) {
  const found = await api.post("/ask", { question, send: false });
  if (found.overview) {
    return found.overview.entries ? sections(found.overview) : notice("Your memory holds nothing about that.");
  }
  const isSure = found.hits.some((hit) => hit.confident);
  return [
    isSure ? findings(found) : doubt(found.hits),
    found.prompt ? await offerToSend(kept, found, "/ask", { question }, "answer") : isSure && notice(found.note),
  ];
}

const doubt = (hits) =>
  hits.length
    ? section("No sure answer", notice(UNSURE), hitList(hits, { atLeast: 3 }))
    : notice("No entry fits this.");

function findings({ hits, history = [], tally }) {
  const best = hits.find((hit) => hit.confident);
  const counted = hits.filter((hit) => tally?.entry_ids.includes(hit.entry_id));
  const matters = hits.filter((hit) => hit.confident && hit.why.includes("matter"));
  const lines = [counted, matters, [best, ...history]].find((some) => some.length);
  const card = counted.length ? count(tally, counted) : matters.length ? stillOpen(matters) : current(best, history);
  const shown = new Set(lines.map((hit) => hit.entry_id));
  const others = hits.filter((hit) => !shown.has(hit.entry_id));
  return [card, others.length > 0 && section("Also in your memory", hitList(others, { foldWeak: true }))];
}

const stillOpen = (lines) =>
  section("What seems still open", h("div.card.answer", longList("ol.rows", lines, quotationRow, 10)));

const current = (best, history) =>
  section(
    "The best answer",
    h(
      "div.card.answer",
      quotation(best),
      history.length > 0 && [h("h3", "What it seems to replace"), h("ol.replaced", history.map(quotationRow))],
    ),
  );

function count({ count: times, complete }, lines) {
  const newestFirst = lines.toSorted((one, other) => Date.parse(other.occurred_at) - Date.parse(one.occurred_at));
  return section(
    "The count",
    h(
      "div.card.answer",
      h("p.figure", complete === false && "At least ", plural(times, "time")),
      h("p.meta", "As Cairn reads the entries below. It may miss one, or count one too many."),
      strip(lines, "The counted entries over time"),
      longList("ol.rows", newestFirst, quotationRow, 10),
    ),
  );
}
