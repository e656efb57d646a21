// Entries over the years, a month at a time.

import { api } from "../api.js";
import { arrowKeys, h } from "../dom.js";
import { clock, day, hasTime, month, monthInitial, plural, shortened, shortMonth } from "../format.js";
import { heading, pagedList } from "../parts/controls.js";
import { entryAddress, privateMark, tagMarks, words } from "../parts/words.js";
import { welcome } from "./welcome.js";

const MONTHS = Array.from({ length: 12 }, (_, index) => String(index + 1).padStart(2, "0"));
const SHADES = 4;

export const timeline = {
  title: "Timeline",
  async render({ args: [asked] }) {
    const { items: months } = await api.get("/timeline");
    if (!months.length) return welcome();
    const chosen = months.find((one) => one.month === asked);
    const pageAt = (cursor) => entriesOf(chosen?.month, cursor);
    const list = pagedList("ol.rows", await pageAt(null), pageAt, row);
    const title = chosen ? [month(chosen.month), h("span.meta", plural(chosen.entries, "entry"))] : "The latest";
    return h(
      "div.view.broad",
      heading("Timeline", "Choose a month. The stronger its colour, the more you wrote."),
      h(
        "div.timeline",
        calendar(months, chosen),
        h(
          "section",
          h("header", h("h2", { "data-focus": Boolean(chosen) }, title), chosen && steps(months, chosen)),
          list,
        ),
      ),
    );
  },
};

/** An entry belongs to the month of its own clock, so ask for that month in every zone, and keep what is its own. */
async function entriesOf(wanted, cursor) {
  if (!wanted) return api.get("/entries", { limit: 30, cursor });
  const next = new Date(wanted);
  next.setUTCMonth(next.getUTCMonth() + 1);
  const [since, until] = [`${wanted}-01T00:00+16:00`, `${next.toISOString().slice(0, 10)}T00:00-16:00`];
  const page = await api.get("/entries", { since, until, limit: 50, cursor });
  const items = page.items.filter((entry) => entry.occurred_at.startsWith(wanted));
  return items.length || !page.next_cursor ? { ...page, items } : entriesOf(wanted, page.next_cursor);
}

function row(entry) {
  const at = entry.occurred_at;
  const details = [entry.author && h("bdi", entry.author), entry.private && privateMark(), tagMarks(entry.tags)];
  return h(
    "li",
    h(
      "a.quotation.dated",
      { href: entryAddress(entry.id) },
      h("time", { datetime: at }, day(at), hasTime(at) && h("small", clock(at))),
      h("span", words(shortened(entry.text, 260).replace(/\s+/g, " ")), h("span.meta", details)),
    ),
  );
}

function steps(months, chosen) {
  const at = months.indexOf(chosen);
  const step = (label, to) => to && h("a.button.plain", { href: `#/timeline/${to.month}` }, label);
  return h("div", step("Earlier", months[at - 1]), step("Later", months[at + 1]));
}

function calendar(months, chosen) {
  const most = Math.max(...months.map(({ entries }) => entries));
  const links = new Map(
    months.toReversed().map((one) => {
      const label = `${month(one.month)}: ${plural(one.entries, "entry")}`;
      const marks = {
        "data-shade": Math.ceil((SHADES * one.entries) / most),
        "aria-current": one === chosen && "true",
      };
      return [
        one.month,
        h(
          "a",
          { href: `#/timeline/${one.month}`, "aria-label": label, title: label, ...marks },
          h("small", shortMonth(one.month)),
        ),
      ];
    }),
  );
  const years = [...new Set([...links.keys()].map((key) => key.slice(0, 4)))];
  const grid = h(
    "nav.card.calendar",
    { "aria-label": "Months" },
    h("b"),
    MONTHS.map((number) => h("b", { "aria-hidden": "true" }, monthInitial(`2000-${number}`))),
    years.map((year) => [h("b", year), MONTHS.map((number) => links.get(`${year}-${number}`) ?? h("span"))]),
  );
  arrowKeys(grid, [...grid.querySelectorAll("a")], links.get((chosen ?? months.at(-1)).month));
  return grid;
}
