// Everyone who is written about.

import { fill, h } from "../dom.js";
import { capital, months, number, plural } from "../format.js";
import { heading, longList, notice, queryBar } from "../parts/controls.js";
import { alsoCalled, everyone, namesOf } from "../parts/correcting.js";
import { words } from "../parts/words.js";

const LEAD = "Those you write about most come first. Cairn works them out from your words, and you can put it right.";

export const people = {
  title: "People",
  async render({ kept }) {
    const all = await everyone();
    if (!all.length) return h("div.view", heading("People"), notice("Your entries name nobody yet."));
    const results = h("div.stack");
    const list = (wanted) => {
      const found = all.filter((person) => namesOf(person).toLowerCase().includes(wanted.toLowerCase()));
      const tally = h("p.meta", { role: "status" }, found.length === 1 ? "1 person" : `${number(found.length)} people`);
      fill(results, tally, longList("ul.cards", found, card, 60));
    };
    const label = "A name or a relation";
    const bar = queryBar(kept, { label, placeholder: label, action: "Filter", focus: false }, list);
    bar.addEventListener("input", () => list(kept.typed.query.trim()));
    list(kept.typed.query?.trim() ?? "");
    return h("div.view.broad", heading("People", LEAD), bar, results);
  },
};

function card(person) {
  const { id, name, relation, count, first_seen, last_seen, muted } = person;
  return h(
    "li",
    h(
      "a.card.person",
      { href: `#/person/${id}` },
      h("div.tally", words(name, "h2"), relation && h("span.chip.why", capital(relation))),
      h("p.meta", { dir: "auto" }, alsoCalled(person, 4)),
      h("p.meta", `${plural(count, "entry")} · ${months(first_seen, last_seen)}`, muted && h("span.chip", "Muted")),
    ),
  );
}
