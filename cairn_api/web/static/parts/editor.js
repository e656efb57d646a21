// Writing an entry, or changing one.

import { changed } from "../changes.js";
import { fill, h } from "../dom.js";
import { hasTime } from "../format.js";
import { go } from "../router.js";
import { session } from "../session.js";
import { button, dateInput, field, form, guarded, input, notice, submit, tick } from "./controls.js";
import { confirm, focused, openDialog } from "./dialog.js";
import { NOT_SCRUBBED } from "./receipt.js";
import { amending, creating } from "./saving.js";
import { toast } from "./toast.js";
import { entryAddress } from "./words.js";

const SAVED_IN_PART = "Saved, but for what you changed meanwhile. Save again to keep that too.";
const NOT_WITHDRAWN = "Cairn can't be reached, so what you discarded may have been saved. Look in the timeline.";

export function openEditor(entry) {
  const owner = session.user;
  const { controls, read } = fieldsOf(entry);
  const saver = entry ? amending(entry) : creating();
  const before = read();
  const differing = (from) => Object.entries(read()).filter(([name, value]) => String(value) !== String(from[name]));
  const trouble = h("div");
  let saving = null; // the latest attempt, which may have been stored whatever became of its reply
  let discarded = false;

  const save = guarded(trouble, async () => {
    const sent = read();
    // Only what was touched is sent: a field can't hold every entry exactly, such as one with seconds or CRLF.
    saving = saver.save(sent, Object.keys(Object.fromEntries(differing(before))));
    const saved = await saving;
    if (discarded && !entry) return;
    if (differing(sent).length && !discarded) fill(trouble, h("div", { role: "status" }, notice(SAVED_IN_PART)));
    else dialog.close();
    if (session.user !== owner) return;
    if (!entry) go(entryAddress(saved.id));
    changed({ erased: Boolean(entry) });
    if (saved.scrubbed === false) openDialog("Saved", { onErased: null }).show(notice(NOT_SCRUBBED));
  });

  function askToDiscard() {
    const fate = entry ? "What you already saved stays, if it arrived." : "If your save arrived, it is erased again.";
    confirm("Discard what you wrote?", [h("p", saving ? fate : "It has not been saved.")], "Discard", async () => {
      discarded = true;
      dialog.close();
      if (entry || !saving) return;
      await saving.catch(() => null);
      await saver.withdraw().catch(() => toast(NOT_WITHDRAWN));
      changed({ erased: true });
    });
  }

  const dialog = openDialog(entry ? "Edit this entry" : "Write", {
    kind: "editor",
    unsaved: () => saving !== null || differing(before).length > 0,
    askToDiscard,
  });
  const sheet = form("stack", save, controls, trouble, h("footer", button("Cancel", dialog.dismiss), submit("Save")));
  sheet.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) sheet.requestSubmit();
  });
  dialog.show(sheet);
}

function fieldsOf(entry) {
  const text = h("textarea.words", {
    "aria-label": "Text",
    placeholder: "What happened?",
    dir: "auto",
    required: true,
  });
  const date = dateInput();
  const [time, tags, secret] = ["time", "text", "checkbox"].map((type) => input({ type }));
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
    occurred_at: date.value ? `${date.value}T${time.value || "00:00"}${offset}` : null,
    tags: tags.value
      .split(/,|\s(?=#)/)
      .map((tag) => tag.trim().replace(/^#/, ""))
      .filter(Boolean),
    private: secret.checked,
  });
  const controls = [
    focused(text),
    entry && h("small", "The words that you take out are erased for good."),
    h(
      "div.fields",
      field("Date", date, !entry && "Now, if left empty"),
      field("Time", time),
      field("Tags", tags, "With commas between"),
    ),
    tick(secret, "Private", "Never sent to a model"),
  ];
  return { controls, read };
}
