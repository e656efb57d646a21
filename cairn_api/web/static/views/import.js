// Bringing a journal in: a dry run first, and then the real one.

import { api } from "../api.js";
import { changed } from "../changes.js";
import { h } from "../dom.js";
import { number, plural, shortened } from "../format.js";
import { button, field, heading, input, longList, notice, outlet, tick, waiting } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { asFile, dropZone } from "../parts/files.js";
import { figures, NOT_SCRUBBED } from "../parts/receipt.js";
import { entryAddress } from "../parts/words.js";
import { settledZone } from "../parts/zone.js";

const LEAD =
  "You see what would come in before anything does. Nothing is added twice, and what you forgot stays forgotten.";
const FORMATS =
  "Day One, Notion, Bear, Evernote and other apps; Obsidian and other folders of notes; WhatsApp, Telegram, ChatGPT " +
  "and Claude exports; CSV, JSON and plain text; and Cairn's own export.";
const CHANGES = { add: "New", update: "Changed", "make private": "To be made private" };
const COUNT_MS = 2000;
const DATE_ORDERS = { "": "Tell from the file", dmy: "1 February (day first)", mdy: "January 2 (month first)" };

export const importing = {
  title: "Import",
  wordless: true,
  render({ handed }) {
    const order = h(
      "select",
      Object.entries(DATE_ORDERS).map(([value, label]) => h("option", { value }, label)),
    );
    const [update, force] = [input({ type: "checkbox" }), input({ type: "checkbox" })];
    const speaker = input({ maxlength: 256 });
    const choices = h(
      "details",
      { onchange: () => take(chosen) },
      h("summary", "Options"),
      h(
        "div.stack",
        field("The date order: 01/02/2024 means", order),
        field("Your name in a chat", speaker, "What the others wrote is kept as theirs."),
        tick(update, "Update", "Where a source has no ids, new text replaces the entry with the same time."),
        tick(force, "Force", "Bring back entries that were forgotten."),
      ),
    );
    const results = outlet();
    let chosen = handed?.files ?? [];

    const rehearse = async () => {
      const body = new FormData();
      for (const given of chosen) {
        const file = await asFile(given);
        body.append("file", file);
        body.append("modified", new Date(file.lastModified).toISOString());
      }
      const options = {
        date_order: order.value,
        speaker: speaker.value.trim(),
        update: update.checked,
        force: force.checked,
      };
      await settledZone();
      let report;
      try {
        report = await api.post("/imports", body, { ...options, dry_run: true });
      } catch (error) {
        if (!error.message.includes("date_order")) throw error; // the server asks for that option by name
        return dateQuestion(error.message, settleOrder);
      }
      const proceed = () => {
        const meter = progress(report.added);
        const bringIn = async () => finish(await meter.during(() => api.post("/imports", body, options)));
        results.show(meter.node, bringIn, { focus: true });
      };
      choices.open ||= report.notes.some((note) => note.includes("--speaker"));
      return rehearsal(chosen, report, proceed);
    };
    const settleOrder = (value) => {
      order.value = value;
      take(chosen);
    };
    const take = (files) => {
      chosen = files;
      if (files.length) results.show("Reading, without importing yet…", rehearse, { focus: true });
    };
    take(chosen);
    return h(
      "div.view",
      heading("Import", LEAD),
      dropZone(["Drop files, a zip or a folder anywhere on this page", h("small", FORMATS)], take, { folders: true }),
      choices,
      results.node,
    );
  },
};

const dateQuestion = (message, settle) =>
  h(
    "section.card.stack",
    h("h2", "Which comes first in these dates?"),
    h("p.muted", message.replace(/ Settle it with.*/s, "")),
    h(
      "div.actions",
      button("The day", () => settle("dmy")),
      button("The month", () => settle("mdy")),
    ),
  );

/** An import stores a batch at a time, so the number of entries tells how far it is. */
function progress(coming) {
  const [bar, text] = [h("progress", { max: coming || 1, "aria-label": "Imported so far" }), waiting("Importing…")];
  const size = async () => (await api.get("/entries", { limit: 1 })).total;
  async function during(work) {
    const before = await size();
    const tell = (now) => {
      if (now <= before) return;
      bar.value = now - before;
      text.textContent = `Importing: ${number(bar.value)} of ${number(coming)}`;
    };
    const timer = setInterval(() => size().then(tell, () => null), COUNT_MS);
    return work().finally(() => clearInterval(timer));
  }
  return { node: h("div", text, bar), during };
}

function changesOf({ changes }) {
  const row = ({ place, entry_id }) =>
    h("li", entry_id ? h("a", { href: entryAddress(entry_id) }, place) : h("bdi", place));
  return [...Map.groupBy(changes, ({ action }) => action)].map(([action, own]) =>
    h(
      "details",
      { open: own.length <= 5 },
      h("summary", `${CHANGES[action] ?? action} (${number(own.length)})`),
      longList("ul.skips", own, row, 50),
    ),
  );
}

/** The server's notes name the command's flag, for which this page has a field. */
const notes = (report) =>
  report.notes.map((note) => notice(note.replace(/--speaker NAME \(.*?\)/, "your name under Options")));

function rehearsal(files, report, proceed) {
  const coming = report.added + report.updated;
  const names = files.length > 3 ? plural(files.length, "file") : files.map(({ name }) => name).join(", ");
  return h(
    "section.card.stack",
    h("h2", { dir: "auto" }, shortened(names, 120)),
    h("p.muted", coming ? "Nothing has been imported yet." : "There is no new entry in this."),
    figures({ New: report.added, Changed: report.updated, "Already here": report.unchanged, Skipped: report.skipped }),
    notes(report),
    changesOf(report),
    skips(report),
    // An export with no new entry may still hold settings, and a record of what was forgotten.
    h(
      "footer",
      coming ? button(`Import ${plural(coming, "entry")}`, proceed, "primary") : button("Import anyway", proceed),
    ),
  );
}

function finish(report) {
  changed({ erased: report.updated > 0 });
  const dialog = openDialog("Imported", { onErased: null });
  dialog.show(
    figures({ Added: report.added, Updated: report.updated, Unchanged: report.unchanged, Skipped: report.skipped }),
    !report.scrubbed && notice(NOT_SCRUBBED),
    notes(report),
    skips(report),
    h(
      "footer",
      h("a.button.primary", { href: "#/overview", "data-focus": true, onclick: dialog.close }, "See the overview"),
    ),
  );
}

function skips(report) {
  const row = ({ place, reason }) => h("li", h("bdi", place), h("small", reason));
  const summary = h("summary", `Why ${number(report.skipped)} ${report.skipped === 1 ? "was" : "were"} skipped`);
  return (
    report.skipped > 0 &&
    h("details", { open: report.skipped <= 5 }, summary, longList("ul.skips", report.skips, row, 50))
  );
}
