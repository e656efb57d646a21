// Forgetting a topic or a stretch of time: preview, choose, erase.

import { api, pages } from "../api.js";
import { fill, h } from "../dom.js";
import { capital, number, plural, shortened } from "../format.js";
import { button, field, form, guarded, input, longList, notice, outlet, tick } from "./controls.js";
import { focused, openDialog } from "./dialog.js";
import { erased } from "./receipt.js";
import { dated, privateMark, words } from "./words.js";

const PARTS = { tag: "Tag", author: "Author", entry: "Whole entry" };
const STALE = "An entry changed after the preview, so nothing was erased. Look through the matches again.";

export function openForget({ about = "" } = {}) {
  const dialog = openDialog("Forget", { kind: "forget" });
  const topic = input({ placeholder: "A person, a place, a number…", maxlength: 4000 });
  const [since, until] = [input({ type: "date" }), input({ type: "date" })];
  const results = outlet();

  async function look(decided, stale) {
    const asked = { about: topic.value.trim() || null, since: since.value || null, until: until.value || null };
    if (!Object.values(asked).some(Boolean)) return status("Name a topic, or give a date.");
    const { matches, note } = await wholePreview(asked);
    const choosing = matches.length > 0 && chooser(matches, decided, () => preview(decided, true));
    return [stale && status(STALE), notice(note), choosing || status("Nothing in your memory matches that.")];
  }
  const preview = (decided = new Map(), stale = false) =>
    results.show("Looking through every entry…", () => look(decided, stale), { focus: stale });

  const asking = form(
    "fields",
    () => preview(),
    field("Topic", focused(topic)),
    field("From", since),
    field("To", until),
    h("button.button", { type: "submit" }, "Preview"),
  );
  asking.addEventListener("input", results.clear); // what can be erased is always what the fields say
  topic.value = about;
  const lead = "Give a topic, dates, or both. You see all that it covers, and choose, before anything is erased.";
  dialog.show(h("p.muted", lead), asking, results.node);
  if (about) preview();
}

export async function wholePreview(asked) {
  const whole = { matches: [], note: null };
  for await (const page of pages((cursor) => api.post("/forget/preview", { ...asked, cursor }))) {
    whole.matches.push(...page.matches);
    whole.note = page.note;
  }
  return whole;
}

const status = (text) => h("div", { role: "status" }, notice(text));

/** `decided` holds the person's own ticks by what they saw, since a ref does not outlive a change to its entry. */
function chooser(matches, decided, onStale) {
  const key = (match) => `${match.entry_id} ${match.part} ${match.text}`;
  const chosen = new Set(matches.filter((match) => decided.get(key(match)) ?? match.certain));
  const boxes = new Map(); // each stands for one match, or for a whole group
  const trouble = h("div");
  const tally = h("span.muted", { role: "status" });

  const erase = guarded(trouble, async () => {
    try {
      erased(await api.post("/forget", { refs: [...chosen].map((match) => match.ref) }));
    } catch (error) {
      if (error.code !== "Stale") throw error;
      onStale();
    }
  });
  const go = button("", erase, "danger");

  function mark(box, own) {
    const ticked = own.filter((match) => chosen.has(match)).length;
    box.checked = ticked === own.length;
    box.indeterminate = ticked > 0 && !box.checked;
    return box;
  }

  function update() {
    boxes.forEach((own, box) => mark(box, own));
    const entries = new Set([...chosen].map((match) => match.entry_id)).size;
    fill(tally, chosen.size ? `From ${plural(entries, "entry")}. This can't be undone.` : "Nothing is ticked.");
    fill(go, `Erase ${plural(chosen.size, "match")}`).disabled = !chosen.size;
  }

  function boxFor(own) {
    const onchange = () => {
      for (const match of own) {
        chosen[box.checked ? "add" : "delete"](match);
        decided.set(key(match), box.checked);
      }
      update();
    };
    const box = input({ type: "checkbox", onchange });
    boxes.set(box, own);
    return mark(box, own);
  }

  const group = (title, hint, own) =>
    own.length > 0 &&
    h(
      "section.matches",
      { "aria-label": title },
      tick(boxFor(own), h("b", `${title} (${number(own.length)})`), hint),
      longList("ul", own, (match) => h("li", tick(boxFor([match]), described(match))), 100),
    );

  const groups = [
    group(
      "Certain",
      "Untick what should stay.",
      matches.filter((match) => match.certain),
    ),
    group(
      "Suggested",
      "These may be about it too. Tick what should go.",
      matches.filter((match) => !match.certain),
    ),
  ];
  update();
  return [groups, trouble, h("footer", tally, go)];
}

function described(match) {
  const part = PARTS[match.part] && h("span.chip", PARTS[match.part]);
  return [
    words(match.part === "entry" ? shortened(match.text, 400) : match.text),
    h("span.meta", dated(match.occurred_at), part, match.private && privateMark(), h("span", capital(match.reason))),
  ];
}
