// Hits, with why each matched.

import { h } from "../dom.js";
import { capital, plural } from "../format.js";
import { quotation } from "./words.js";

const REASONS = {
  meaning: "Close in meaning",
  words: "Shares words",
  date: "Date fits",
  author: "Author named",
};

export function hitList(hits) {
  const [sure, unsure] = [hits.filter((hit) => hit.confident), hits.filter((hit) => !hit.confident)];
  const weaker = h("details.weaker", { open: !sure.length }, h("summary", plural(unsure.length, "weaker match")));
  weaker.append(listOf(unsure));
  return [sure.length > 0 && listOf(sure), unsure.length > 0 && weaker];
}

function listOf(hits) {
  const why = (hit) => hit.why.map((signal) => h("span.chip.why", REASONS[signal] ?? capital(signal)));
  return h("ol.rows", hits.map((hit) => h("li", quotation(hit, why(hit)))));
}
