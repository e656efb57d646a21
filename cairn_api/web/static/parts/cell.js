// One cell: where it stands, whether it ever left, and erasing it.

import { api } from "../api.js";
import { h } from "../dom.js";
import { day, moment, number, plural } from "../format.js";
import { button, failure, guarded, notice, waiting } from "./controls.js";
import { focused, openDialog } from "./dialog.js";
import { eraser } from "./receipt.js";
import { entryAddress, words } from "./words.js";

const LAST_WORDS = "The entry has no other words, so it goes whole, with its date, tags and author.";

/** With `entryId`, it was opened from that entry, and can be erased from there alone, at `start`. */
export async function openCell(cellId, entryId, start) {
  const dialog = openDialog("Erase this cell?");
  const path = `/cells/${cellId}`;
  const trouble = h("div");
  dialog.show(waiting("Reading the cell…"));
  let cell, entry;
  try {
    cell = await api.get(path);
    entry = await api.get(`/entries/${entryId ?? cell.entry_ids[0]}`);
  } catch (error) {
    return dialog.show(failure(error));
  }

  const eraseOnce = eraser();
  const erase = guarded(trouble, async (query) => {
    try {
      await eraseOnce(cell.entry_ids, () => api.delete(path, query));
    } catch (error) {
      if (error.code !== "SharedCell") throw error;
      offer(error.count); // it was written again meanwhile
    }
  });

  const eraseHere = () => erase({ entry_id: entryId, start });
  const twins = entry.cells.filter(({ id }) => id === cellId).length;
  const takesAll = (entryId ? 1 : twins) === entry.cells.length;

  function offer(entries) {
    const shared = entries > 1;
    const advice = entryId ? "" : " To erase it from one alone, open that entry.";
    const choices = [
      !shared && button("Erase", eraseHere, "danger"),
      shared && button(`Erase from all ${number(entries)}`, () => erase({ all: true }), entryId ? "wary" : "danger"),
      shared && entryId && button("Erase from this entry", eraseHere, "danger"),
    ];
    dialog.show(
      h("blockquote", words(cell.template)),
      facts(cell, entryId),
      shared && notice(`These words stand in ${plural(entries, "entry")}.${advice}`),
      entryId && twins > 1 && notice(`This entry has them ${plural(twins, "time")}, and the one that you chose goes.`),
      takesAll && (entryId || !shared) && notice(LAST_WORDS),
      trouble,
      h("footer", focused(button("Keep", dialog.close)), choices),
    );
  }
  offer(cell.entry_ids.length);
}

function facts(cell, entryId) {
  const sighting = (iso, id) => (id === entryId ? day(iso) : h("a", { href: entryAddress(id, [cell.id]) }, day(iso)));
  const [first, last] = [sighting(cell.first_seen, cell.entry_ids[0]), sighting(cell.last_seen, cell.entry_ids.at(-1))];
  return h(
    "dl.facts",
    h("dt", "Written"),
    h("dd", cell.count > 1 ? [`${plural(cell.count, "time")}, from `, first, " to ", last] : ["Once, on ", first]),
    h("dt", "Sent to a model"),
    h("dd", cell.last_sent ? `Last on ${moment(cell.last_sent)}` : "Never"),
  );
}
