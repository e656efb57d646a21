// What an erasure removed, and how far it reached.

import { changed } from "../changes.js";
import { h } from "../dom.js";
import { capital, number, plural } from "../format.js";
import { icon } from "../icons.js";
import { button, notice } from "./controls.js";
import { closeDialogs, focused, openDialog } from "./dialog.js";

export const NOT_SCRUBBED = "The old words are in no reply, but still on disk. Cairn keeps trying until they are gone.";

/** Clears every screen of the erased words, and only then shows the receipt. */
export function erased(receipt) {
  closeDialogs();
  changed({ erased: true });
  showReceipt(receipt);
}

export function showReceipt(receipt) {
  const dialog = openDialog(receipt.scrubbed ? "Forgotten" : "Forgotten, and still being scrubbed");
  const sent = receipt.cells_already_sent;
  dialog.show(
    figures({
      "Cells erased": receipt.cells_deleted,
      "Entries changed": receipt.entries_changed,
      "Entries deleted": receipt.entries_deleted,
    }),
    !receipt.scrubbed && notice(NOT_SCRUBBED),
    sent > 0 && notice(`${plural(sent, "cell")} had already been sent to a model. That can't be taken back.`),
    reach("Erased from", receipt.reached, "yes"),
    reach("Out of Cairn's reach", receipt.not_reached, "no"),
    h("footer", focused(button("Done", dialog.close, "primary"))),
  );
}

export const figures = (counts) =>
  h(
    "dl.figures",
    Object.entries(counts).map(([name, count]) => h("div", h("dt", name), h("dd", number(count)))),
  );

const reach = (title, places, mark) =>
  h(
    "section",
    h("h3", title),
    h(
      `ul.reach.${mark}`,
      places.map((place) => h("li", icon(mark), capital(place))),
    ),
  );
