// A model's reply, made readable. Links and images stay text, since a mail could have dictated them.

import { h } from "../dom.js";
import { day } from "../format.js";
import { entryAddress } from "./words.js";

const INLINE = /(\[\d+(?:[-–]\d+)?\]|\*\*[^*\n]+\*\*|(?<![\w*])\*[^*\s][^*\n]*\*|`[^`\n]+`)/;
const HEADING = /^#{1,6}\s+/;
const BULLET = /^\s*[-*•]\s+/;
const RULE = /^\s*([-*_]\s*){3,}$/;
const LONGEST_RANGE = 20;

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
    return part.startsWith("`") ? h("code", part.slice(1, -1)) : citations(part, sources);
  });
}

/** `[2]` or `[2-4]`. It stays as written unless every source in it is known. */
function citations(mark, sources) {
  const [first, last = first] = mark.match(/\d+/g).map(Number);
  const cited = sources.filter(({ number }) => number >= first && number <= last);
  if (!cited.length || cited.length !== last - first + 1 || cited.length > LONGEST_RANGE) return mark;
  return cited.map(({ number, occurred_at, entry_id, cell_ids }) => {
    const label = `Source ${number}, ${day(occurred_at)}`;
    return h("a.number", { href: entryAddress(entry_id, cell_ids), "aria-label": label }, `${number}`);
  });
}
