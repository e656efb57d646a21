// A model's reply, made readable. Links and images stay text, since a mail could have dictated them.

import { h } from "../dom.js";
import { day } from "../format.js";
import { entryAddress } from "./words.js";

const INLINE = /(\[\d+\]|\*\*[^*\n]+\*\*|(?<![\w*])\*[^*\s][^*\n]*\*|`[^`\n]+`)/;
const HEADING = /^#{1,6}\s+/;
const BULLET = /^\s*[-*•]\s+/;
const RULE = /^\s*([-*_]\s*){3,}$/;

export function prose(text, sources) {
  const block = (line) => {
    if (HEADING.test(line)) return h("h3", inline(line.replace(HEADING, ""), sources));
    return h(BULLET.test(line) ? "p.bullet" : "p", inline(line.replace(BULLET, ""), sources));
  };
  return text
    .split("\n")
    .filter((line) => line.trim() && !RULE.test(line))
    .map(block);
}

function inline(text, sources) {
  return text.split(INLINE).map((part, at) => {
    if (at % 2 === 0) return part;
    if (part.startsWith("**")) return h("b", inline(part.slice(2, -2), sources));
    if (part.startsWith("*")) return h("i", inline(part.slice(1, -1), sources));
    return part.startsWith("`") ? h("code", part.slice(1, -1)) : citation(part, sources);
  });
}

/** The server has made `[2-3]` into `[2][3]`, and taken out what it did not send. */
function citation(mark, sources) {
  const cited = sources.find(({ number }) => mark === `[${number}]`);
  if (!cited) return mark;
  const { number, occurred_at, entry_id, cell_ids } = cited;
  const label = `Source ${number}, ${day(occurred_at)}`;
  return h("a.number", { href: entryAddress(entry_id, cell_ids), "aria-label": label }, `${number}`);
}
