// Hits, with why each matched.

import { h } from "../dom.js";
import { capital, plural } from "../format.js";
import { markWords, quotation } from "./words.js";

const FEW = 3;
const REASONS = {
  meaning: "Close in meaning",
  words: "Shares words",
  "related words": "Related words",
  "words nearby": "Your words stand nearby",
  "near spelling": "A near spelling",
  identifier: "Same number or code",
  date: "The date fits",
  speaker: "You named the author",
  reply: "Replies to a match",
  newer: "Newer than a like entry",
  person: "Names the person",
  matter: "A plan, promise or loan",
  nearest: "Only the nearest",
};

export const isRespelled = (hit) => hit.near_spellings.length > 0;

/** Confident hits, near spellings and the first `atLeast` are shown. The others may be folded away. */
export function hitList(hits, { atLeast = 0, query = "", foldWeak = false } = {}) {
  const sure = hits.filter((hit, rank) => hit.confident || isRespelled(hit) || rank < atLeast);
  const unsure = hits.filter((hit) => !sure.includes(hit));
  const weaker = h(
    "details",
    { open: !foldWeak && sure.length < FEW },
    h("summary", plural(unsure.length, "weaker match")),
  );
  weaker.append(listOf(unsure, query));
  return [sure.length > 0 && listOf(sure, query), unsure.length > 0 && weaker];
}

function listOf(hits, query) {
  const why = (hit) => hit.why.map((signal) => h("span.chip.why", REASONS[signal] ?? capital(signal)));
  return h(
    "ol.rows",
    hits.map((hit) => h("li", markWords(quotation(hit, why(hit)), [query, ...hit.near_spellings].join(" ")))),
  );
}
