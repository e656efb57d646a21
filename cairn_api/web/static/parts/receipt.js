// What an erasure removed, and how far it reached.

import { api } from "../api.js";
import { changed, eventsAfter, newestOf } from "../changes.js";
import { h } from "../dom.js";
import { capital, number, plural } from "../format.js";
import { icon } from "../icons.js";
import { button, notice } from "./controls.js";
import { closeDialogs, focused, openDialog } from "./dialog.js";

export const NOT_SCRUBBED = "The old words are in no reply, but still on disk. Cairn keeps trying until they are gone.";
const NO_REPLY = "No reply came from Cairn, so this may or may not be erased. Press again to find out.";
const FROM_THE_LOG = "It was erased. Cairn's reply was lost on the way, so these figures are from the log.";

/**
 * Makes `erase(entryIds, send)`, where `send` asks for the erasure and gives its receipt.
 * After a lost reply it reads the log, so that it neither erases twice nor says that nothing was erased.
 */
export function eraser() {
  let unanswered = null;
  async function isInLog() {
    const { mark, entryIds } = unanswered;
    const log = await api.get("/audit", { limit: 50 }).catch(() => Promise.reject(new Error(NO_REPLY)));
    const isOurs = ({ action, entry_ids }) => action === "forget" && entry_ids.some((id) => entryIds.includes(id));
    const event = eventsAfter(mark, log).find(isOurs);
    if (event) erased({ ...event.counts, fromLog: true });
    return Boolean(event);
  }
  return async (entryIds, send) => {
    if (unanswered && (await isInLog())) return;
    const mark = newestOf(await api.get("/audit", { limit: 1 }));
    try {
      erased(await send());
    } catch (error) {
      const isLost = !error.status || [502, 504].includes(error.status); // a proxy may answer in the server's place
      if (isLost) unanswered ??= { mark, entryIds };
      if (!unanswered || !(await isInLog())) throw isLost ? new Error(NO_REPLY) : error;
    }
  };
}

/** Clears every screen of the erased words, and only then shows the receipt. */
function erased(receipt) {
  closeDialogs();
  changed({ erased: true });
  showReceipt(receipt);
}

export function showReceipt(receipt) {
  const isPending = receipt.scrubbed === false;
  const dialog = openDialog(isPending ? "Forgotten, and still being scrubbed" : "Forgotten", { onErased: null });
  const sent = receipt.cells_already_sent;
  dialog.show(
    figures({
      "Cells erased": receipt.cells_deleted,
      "Entries changed": receipt.entries_changed,
      "Entries deleted": receipt.entries_deleted,
    }),
    receipt.fromLog && notice(FROM_THE_LOG),
    isPending && notice(NOT_SCRUBBED),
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
  places &&
  h(
    "section",
    h("h3", title),
    h(
      `ul.reach.${mark}`,
      places.map((place) => h("li", icon(mark), capital(place))),
    ),
  );
