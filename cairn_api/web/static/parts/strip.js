// A small timeline: one mark for each line, which opens its entry.

import { arrowKeys, h } from "../dom.js";
import { day } from "../format.js";
import { entryAddress } from "./words.js";

export function strip(lines, label) {
  const instant = (line) => Date.parse(line.occurred_at);
  const inTime = lines.toSorted((one, other) => instant(one) - instant(other));
  const [first, last] = [inTime[0], inTime.at(-1)];
  if (!first || instant(first) === instant(last)) return null;
  const marks = inTime.map((line) => {
    const when = day(line.occurred_at);
    const mark = h("a", { href: entryAddress(line.entry_id, line.cell_ids), "aria-label": when, title: when });
    mark.style.left = `${(100 * (instant(line) - instant(first))) / (instant(last) - instant(first))}%`;
    return mark;
  });
  const axis = h("div", marks);
  arrowKeys(axis, marks);
  const ends = h("p.meta", h("span", day(first.occurred_at)), h("span", day(last.occurred_at)));
  return h("nav.strip", { "aria-label": label }, axis, ends);
}
