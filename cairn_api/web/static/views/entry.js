// One entry, with its cells marked in the text.

import { api, pages, unlessGone } from "../api.js";
import { arrowKeys, h } from "../dom.js";
import { clock, hasTime, longDay, month, moment, plural, shortened } from "../format.js";
import { icon } from "../icons.js";
import { openCell } from "../parts/cell.js";
import { button, heading } from "../parts/controls.js";
import { confirm } from "../parts/dialog.js";
import { openEditor } from "../parts/editor.js";
import { eraser } from "../parts/receipt.js";
import { privateMark, sentMark, tagMarks, withCuts, words } from "../parts/words.js";

const DOUBLE_CLICK_MS = 300;

export const entry = {
  title: "Entry",
  async render({ args: [id = "none", pointed = ""] }) {
    const [found, sent] = await Promise.all([unlessGone(api.get(`/entries/${id}`)), lastSent(id)]);
    if (!found) {
      const back = h("a.button", { href: "#/timeline" }, "Go to the timeline");
      return h("div.view", heading("This entry is gone", "Your memory holds nothing at this address."), h("p", back));
    }
    const at = found.occurred_at;
    const details = [hasTime(at) && h("span", clock(at)), found.author && h("bdi", found.author)];
    return h(
      "article.view",
      h("a.crumb", { href: `#/timeline/${at.slice(0, 7)}` }, month(at)),
      heading(longDay(at), null, h("p.meta", details, found.private && privateMark(), tagMarks(found.tags))),
      marked(found, new Set(pointed.split(".")), sent),
      h(
        "div.tally",
        h(
          "p.meta",
          h("span", `${plural(found.cells.length, "cell")}. Choose one to erase it.`),
          sent.size ? sentMark(`${plural(sent.size, "cell")} went to a model`) : h("span", "None has gone to a model."),
        ),
        h(
          "div.actions",
          button([icon("write"), "Edit"], () => openEditor(found)),
          button([icon("forget"), "Erase entry"], () => askToErase(found), "wary"),
        ),
      ),
    );
  },
};

async function lastSent(entryId) {
  const sent = new Map();
  for await (const page of pages((cursor) => api.get("/cells", { entry_id: entryId, limit: 1000, cursor }))) {
    for (const cell of page.items) if (cell.last_sent) sent.set(cell.id, cell.last_sent);
  }
  return sent;
}

function marked({ id: entryId, text, cells }, pointed, sent) {
  const points = Array.from(text); // the server counts code points, and a string counts UTF-16 units
  const between = (start, end) => points.slice(start, end).join("");
  // Sliding windows overlap, so each cell is drawn from where the one before it ended.
  const from = (index) => Math.max(cells[index].start, cells[index - 1]?.end ?? 0);
  const marks = cells.map(({ id, end }, index) => {
    const kinds = `${pointed.has(id) ? ".pointed" : ""}${sent.has(id) ? ".left" : ""}`;
    const title = sent.has(id) && `Sent to a model on ${moment(sent.get(id))}`;
    return h(`span.cell${kinds}`, { role: "button", title }, between(from(index), end));
  });
  const open = (event) => {
    const cell = cells[marks.indexOf(event.target)];
    if (!cell) return;
    event.preventDefault();
    openCell(cell.id, entryId, cell.start);
  };
  // A click waits to see whether it is the first of two, which select a word and open nothing.
  let clicked;
  const onclick = (event) => {
    if (event.detail < 2)
      clicked = setTimeout(() => sheet.isConnected && getSelection().isCollapsed && open(event), DOUBLE_CLICK_MS);
  };
  const sheet = h(
    "div.card.sheet.words",
    {
      dir: "auto",
      role: "group",
      "aria-label": "The text. The arrow keys move from cell to cell.",
      onclick,
      onmousedown: () => clearTimeout(clicked),
      onkeydown: (event) => ["Enter", " "].includes(event.key) && open(event),
    },
    marks.map((mark, index) => [withCuts(between(cells[index - 1]?.end ?? 0, from(index))), mark]),
    withCuts(between(cells.at(-1)?.end ?? 0)),
  );
  arrowKeys(sheet, marks, sheet.querySelector(".pointed") ?? marks[0]);
  return sheet;
}

function askToErase({ id, text }) {
  const content = [h("blockquote", words(shortened(text, 240))), h("p.muted", "This can't be undone.")];
  const erase = eraser();
  confirm("Erase this entry?", content, "Erase", () => erase([id], () => api.delete(`/entries/${id}`)));
}
