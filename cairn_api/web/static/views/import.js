// Bringing a journal in: a dry run first, and then the real one.

import { api } from "../api.js";
import { changed } from "../changes.js";
import { h } from "../dom.js";
import { number, plural, shortened } from "../format.js";
import { button, field, heading, input, longList, notice, outlet, tick } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { asFile, dropZone } from "../parts/files.js";
import { figures, NOT_SCRUBBED } from "../parts/receipt.js";

const LEAD =
  "You see what would come in before anything does. Nothing is added twice, and what you forgot stays forgotten.";
const FORMATS =
  "Day One, jrnl, Journey, Daylio, Google Keep, ChatGPT and Claude exports; Obsidian, Logseq and other notes; " +
  "CSV, JSON and plain text; and Cairn's own export.";
const DATE_ORDERS = { "": "Tell from the file", dmy: "1 February (day first)", mdy: "January 2 (month first)" };

export const importing = {
  title: "Import",
  keep: true,
  render(_, handed) {
    const order = h(
      "select",
      Object.entries(DATE_ORDERS).map(([value, label]) => h("option", { value }, label)),
    );
    const [update, force] = [input({ type: "checkbox" }), input({ type: "checkbox" })];
    const choices = h(
      "details",
      { onchange: () => take(chosen) },
      h("summary", "Options"),
      h(
        "div.stack",
        field("The date order: 01/02/2024 means", order),
        tick(update, "Update", "Where a source has no ids, new text replaces the entry with the same time."),
        tick(force, "Force", "Bring back entries that were forgotten."),
      ),
    );
    const results = outlet();
    let chosen = handed?.files ?? [];

    const rehearse = async () => {
      const body = new FormData();
      for (const given of chosen) body.append("file", await asFile(given));
      const options = { date_order: order.value, update: update.checked, force: force.checked };
      const report = await api.post("/imports", body, { ...options, dry_run: true });
      const bringIn = async () => finish(await api.post("/imports", body, options));
      const proceed = () => results.show("Importing. Years of writing take a few minutes…", bringIn, { focus: true });
      return rehearsal(chosen, report, proceed);
    };
    const take = async (files) => {
      chosen = files;
      if (!files.length) return;
      await results.show("Reading, without importing yet…", rehearse, { focus: true });
      choices.open ||= results.node.textContent.includes("date_order"); // the server asks for that option by name
    };
    take(chosen);
    return h(
      "div.view",
      heading("Import", LEAD),
      dropZone(["Drop files, a zip or a folder anywhere on this page", h("small", FORMATS)], take),
      choices,
      results.node,
    );
  },
};

function rehearsal(files, report, proceed) {
  const coming = report.added + report.updated;
  const names = files.length > 3 ? plural(files.length, "file") : files.map(({ name }) => name).join(", ");
  return h(
    "section.card.stack",
    h("h2", { dir: "auto" }, shortened(names, 120)),
    h("p.muted", coming ? "Nothing has been imported yet." : "There is no new entry in this."),
    figures({ New: report.added, Changed: report.updated, "Already here": report.unchanged, Skipped: report.skipped }),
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
  const dialog = openDialog("Imported");
  dialog.show(
    figures({ Added: report.added, Updated: report.updated, Unchanged: report.unchanged, Skipped: report.skipped }),
    !report.scrubbed && notice(NOT_SCRUBBED),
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
