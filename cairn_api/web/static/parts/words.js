// A person's own words, wherever they are quoted.

import { h } from "../dom.js";
import { day } from "../format.js";
import { icon } from "../icons.js";

const CUT = "[…]";

export const withCuts = (text) =>
  text.split(CUT).flatMap((part, at) => (at ? [h("span.cut", { title: "Erased" }, CUT), part] : part));

export const words = (text, tag = "span") => h(`${tag}.words`, { dir: "auto" }, withCuts(text));

export const entryAddress = (entryId, cellIds = []) =>
  `#/entry/${entryId}${cellIds.length ? `/${cellIds.join(".")}` : ""}`;

export const dated = (iso) => h("time", { datetime: iso }, day(iso));
export const privateMark = () => h("span.mark", icon("lock"), "Private");
export const sentMark = (text) => h("span.mark.left", icon("sent"), text);
export const tagMarks = (tags) => tags.map((tag) => h("span.chip", { dir: "auto" }, `#${tag}`));

/** A line, hit or source, as a link to its cells in their entry. */
export function quotation(line, ...details) {
  const author = line.author && h("bdi", line.author);
  return h(
    "a.quotation",
    { href: entryAddress(line.entry_id, line.cell_ids) },
    words(line.text),
    h("span.meta", dated(line.occurred_at), author, line.private && privateMark(), details),
  );
}
