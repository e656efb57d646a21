// A question, answered from memory.

import { api } from "../api.js";
import { h } from "../dom.js";
import { heading, notice, outlet, queryBar } from "../parts/controls.js";
import { hitList } from "../parts/hits.js";
import { offerToSend } from "../parts/sending.js";
import { sections } from "../parts/subjects.js";

export const ask = {
  title: "Ask",
  keep: true,
  render(_, handed) {
    const results = outlet();
    const look = (question) => (question ? results.show("Looking…", () => answer(question)) : results.clear());
    const placeholder = "What do you remember about me?";
    const bar = queryBar({ label: "Your question", placeholder, action: "Ask", value: handed?.question }, look);
    if (handed) look(handed.question);
    const lead = "Cairn finds your own words first. Whether a model gets to read them is up to you.";
    return h("div.view", heading("Ask", lead), bar, results.node);
  },
};

async function answer(question) {
  const found = await api.post("/ask", { question, send: false });
  if (found.overview) {
    return found.overview.entries ? sections(found.overview) : notice("Your memory holds nothing about that.");
  }
  return [
    !found.prompt && notice(found.note),
    found.hits.length > 0 && h("section.section", h("header", h("h2", "From your memory")), hitList(found.hits, 3)),
    found.prompt && offerToSend(found.prompt, () => api.post("/ask", { question }), "answer"),
  ];
}
