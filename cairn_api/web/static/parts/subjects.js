// The sections of an overview, each line a link to its cells.

import { focusOn, h } from "../dom.js";
import { day, months, number, plural } from "../format.js";
import { go } from "../router.js";
import { button, iconButton } from "./controls.js";
import { openForget } from "./forget.js";
import { quotationRow } from "./words.js";

const NAMED = new Set(["people", "places", "names", "identifiers"]); // their labels are topics
const AT_FIRST = 6;
const LINES_AT_FIRST = 3;

export const sections = (overview) => overview.sections.map((section) => sectionOf(section, overview.about));

function sectionOf({ kind, title, subjects }, about) {
  const topicOf = ({ label }) => (NAMED.has(kind) || label === about) && label.replace(/ \(.*\)$/, "");
  const cardOf = (subject) => card(subject, topicOf(subject), kind === "topic");
  const cards = h("div.cards", { "data-kind": kind }, subjects.slice(0, AT_FIRST).map(cardOf));
  const showAll = () => {
    cards.append(...subjects.slice(AT_FIRST).map(cardOf));
    focusOn(cards.children[AT_FIRST], { preventScroll: true });
    all.remove();
  };
  const all = button(`Show all ${number(subjects.length)}`, showAll, "plain");
  return h(
    "section.section",
    { "aria-label": title },
    h("header", h("h2", title), subjects.length > AT_FIRST && all),
    cards,
  );
}

function card({ label, count, first_seen, last_seen, lines }, topic, isAsked) {
  const question = `What do you remember about ${topic}?`;
  const actions = topic && [
    !isAsked && iconButton("search", `More about ${topic}`, () => go("#/ask", { question })),
    iconButton("forget", `Forget ${topic}`, () => openForget({ about: topic })),
  ];
  const shown = isAsked ? lines.length : LINES_AT_FIRST;
  const list = (some) => h("ul", some.map(quotationRow));
  const span = count > 1 ? months(first_seen, last_seen) : day(first_seen);
  return h(
    "article.card.subject",
    h("header", h("div", h("h3", { dir: "auto" }, label), h("p.meta", `${plural(count, "entry")} · ${span}`)), actions),
    list(lines.slice(0, shown)),
    lines.length > shown &&
      h("details", h("summary", plural(lines.length - shown, "more line")), list(lines.slice(shown))),
  );
}
