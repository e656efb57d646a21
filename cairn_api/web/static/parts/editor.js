// Writing an entry, or changing one.

import { api } from "../api.js";
import { changed } from "../changes.js";
import { h } from "../dom.js";
import { hasTime } from "../format.js";
import { go } from "../router.js";
import { button, field, form, guarded, input, notice, submit, tick } from "./controls.js";
import { focused, openDialog } from "./dialog.js";
import { NOT_SCRUBBED } from "./receipt.js";
import { entryAddress } from "./words.js";

const CHANGED_MEANWHILE =
  "This entry was changed elsewhere while you edited it, and saving could bring erased words back. " +
  "Copy what you need, and open it again.";

export function openEditor(entry) {
  const text = h("textarea.words", {
    "aria-label": "Text",
    placeholder: "What happened?",
    dir: "auto",
    required: true,
  });
  const [date, time, tags, secret] = ["date", "time", "text", "checkbox"].map((type) => input({ type }));
  text.autocomplete = "off";
  if (entry) {
    text.value = entry.text;
    date.value = entry.occurred_at.slice(0, 10);
    date.required = true;
    time.value = hasTime(entry.occurred_at) ? entry.occurred_at.slice(11, 16) : "";
    tags.value = entry.tags.join(", ");
    secret.checked = entry.private;
  }
  time.addEventListener("input", () => (date.required = Boolean(entry || time.value)));

  const offset = entry?.occurred_at.match(/Z$|[+-]\d\d:\d\d$/)[0] ?? ""; // an entry keeps its own
  const read = () => ({
    text: text.value,
    occurred_at: date.value && `${date.value}T${time.value || "00:00"}${offset}`,
    tags: tags.value
      .split(",")
      .map((tag) => tag.trim().replace(/^#/, ""))
      .filter(Boolean),
    private: secret.checked,
  });
  const before = read();
  // Only what was touched is sent: a field can't hold every entry exactly, such as one with seconds or CRLF.
  const touched = () => Object.entries(read()).filter(([name, value]) => String(value) !== String(before[name]));

  const dialog = openDialog(entry ? "Edit this entry" : "Write", {
    kind: "editor",
    unsaved: () => touched().length > 0,
  });
  const trouble = h("div");
  const save = guarded(trouble, async () => {
    const fields = Object.fromEntries(touched());
    const saved = await (entry ? amend(entry, fields) : api.post("/entries", fields));
    dialog.close();
    if (!entry) go(entryAddress(saved.id));
    changed({ erased: Boolean(entry) });
    if (saved.scrubbed === false) openDialog("Saved").show(notice(NOT_SCRUBBED));
  });
  const sheet = form(
    "stack",
    save,
    focused(text),
    entry && h("small", "The words that you take out are erased for good."),
    h(
      "div.fields",
      field("Date", date, !entry && "Empty for now"),
      field("Time", time),
      field("Tags", tags, "With commas between"),
    ),
    tick(secret, "Private", "Never sent to a model"),
    trouble,
    h("footer", button("Cancel", dialog.dismiss), submit("Save")),
  );
  sheet.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) sheet.requestSubmit();
  });
  dialog.show(sheet);
}

async function amend(entry, fields) {
  const path = `/entries/${entry.id}`;
  const now = await api.get(path);
  if (["text", "tags"].some((name) => name in fields && String(now[name]) !== String(entry[name]))) {
    throw new Error(CHANGED_MEANWHILE);
  }
  return api.patch(path, fields);
}
