// A person's own words, wherever they are quoted.

import { h } from "../dom.js";
import { day, WORD } from "../format.js";
import { icon } from "../icons.js";

const CUT = "[…]";
const SHORTEST_MARKED = 3;

export const withCuts = (text) =>
  text.split(CUT).flatMap((part, at) => (at ? [h("span.cut", { title: "Erased" }, CUT), part] : part));

export const words = (text, tag = "span") => h(`${tag}.words`, { dir: "auto" }, withCuts(text));

export const entryAddress = (entryId, cellIds = []) =>
  `#/entry/${entryId}${cellIds.length ? `/${cellIds.join(".")}` : ""}`;

export const dated = (iso) => h("time", { datetime: iso }, day(iso));
export const privateMark = () => h("span.mark", icon("lock"), "Private");
export const sentMark = (text) => h("span.mark.left", icon("sent"), text);
export const tagMarks = (tags) => tags.map((tag) => h("span.chip", { dir: "auto" }, `#${tag}`));

/** Marks the words that begin as one of the query's does. Cairn's reasons for a hit go beyond that. */
export function markWords(node, query) {
  const starts = (query.toLowerCase().match(WORD) ?? []).filter((word) => word.length >= SHORTEST_MARKED);
  const marked = (part) => (starts.some((start) => part.toLowerCase().startsWith(start)) ? h("mark", part) : part);
  for (const text of [...node.querySelector(".words").childNodes].filter((child) => child instanceof Text)) {
    text.replaceWith(...text.data.split(new RegExp(`(${WORD.source})`, "u")).map(marked));
  }
  node.normalize();
  return node;
}

/** A line, hit or source, as a link to its cells in their entry. */
export function quotation(line, ...details) {
  const earlier = line.earlier && h("span.chip", "Seems to have changed since");
  const author = line.author && h("bdi", line.author);
  return h(
    "a.quotation",
    { href: entryAddress(line.entry_id, line.cell_ids) },
    words(line.text),
    h("span.meta", dated(line.occurred_at), author, line.private && privateMark(), earlier, details),
  );
}

export const quotationRow = (line) => h("li", quotation(line));
