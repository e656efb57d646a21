// Forgetting a topic or a stretch of time: preview, choose, erase.

import { api, pages } from "../api.js";
import { changed } from "../changes.js";
import { fill, h } from "../dom.js";
import { capital, number, plural, shortened } from "../format.js";
import { icon } from "../icons.js";
import { button, dateInput, field, form, guarded, input, longList, notice, outlet, tick } from "./controls.js";
import { focused, openDialog } from "./dialog.js";
import { eraser } from "./receipt.js";
import { toast } from "./toast.js";
import { dated, privateMark, words } from "./words.js";

const PARTS = { tag: "Tag", author: "Author", source_id: "Source id", entry: "Whole entry" };
const STALE = "An entry changed after the preview, so nothing was erased. Look through the matches again.";
const CHANGED = "Your memory changed, so this preview was made again, with your ticks kept.";
const EMPTIED = "An entry with no words left goes whole, with its tags and author.";

export function openForget({ about = "", title = "Forget" } = {}) {
  const onErased = () => results.node.firstChild && preview(CHANGED);
  const dialog = openDialog(title, { kind: "forget", onErased });
  const topic = input({ placeholder: "A person, a place, a number…", maxlength: 4000 });
  const [since, until] = [dateInput(), dateInput()];
  const results = outlet();
  const decided = new Map();
  const eraseOnce = eraser();

  async function erase(matches, refs) {
    try {
      await eraseOnce(entriesOf(matches), () => api.post("/forget", { refs }));
    } catch (error) {
      if (error.code !== "Stale") throw error;
      preview(STALE);
    }
  }

  async function hide(matches) {
    const entryIds = entriesOf(matches.filter((match) => !match.private));
    await setPrivate(entryIds, true);
    dialog.close();
    toast(`${plural(entryIds.length, "entry")} made private.`, () => setPrivate(entryIds, false));
  }

  async function look(why) {
    const asked = { about: topic.value.trim() || null, since: since.value || null, until: until.value || null };
    if (!Object.values(asked).some(Boolean)) return status("Name a topic, or give a date.");
    if (asked.since && asked.until && asked.since > asked.until) return status("“From” is later than “To”. Swap them.");
    const { matches, note } = await wholePreview(asked);
    const choosing = matches.length > 0 && chooser(matches, decided, { erase, hide });
    return [why && status(why), notice(note), choosing || status("Nothing in your memory matches that.")];
  }
  const preview = (why) => results.show("Looking through every entry…", () => look(why), { focus: Boolean(why) });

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
  const lead = "Give a topic, dates, or both. You see all that it covers, and choose, before anything changes.";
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

const entriesOf = (matches) => [...new Set(matches.map((match) => match.entry_id))];

async function setPrivate(entryIds, isPrivate) {
  try {
    for (const id of entryIds) await api.patch(`/entries/${id}`, { private: isPrivate });
  } finally {
    changed(); // some may have been changed before one failed
  }
}

/** A match by what the person saw of it, since a ref does not outlive a change to its entry. Twins are numbered. */
function keysOf(matches) {
  const alike = Map.groupBy(matches, (match) => `${match.entry_id} ${match.part} ${match.text}`);
  return new Map(
    [...alike].flatMap(([key, twins]) => twins.map((match, at) => [match, `${key} ${at}/${twins.length}`])),
  );
}

/** `decided` holds the person's own ticks, by key. */
function chooser(matches, decided, { erase, hide }) {
  const keys = keysOf(matches);
  const key = (match) => keys.get(match);
  const chosen = new Set(matches.filter((match) => decided.get(key(match)) ?? match.certain));
  const boxes = new Map(); // each stands for one match, or for a whole group
  const trouble = h("div");
  const tally = h("span.muted", { role: "status" });

  const cutsClause = (match) => Boolean(match.clause_ref && decided.get(`clause ${key(match)}`));
  const refOf = (match) => (cutsClause(match) ? match.clause_ref : match.ref);
  const act = guarded(trouble, (work) => work([...chosen], [...chosen].map(refOf)));
  const go = button("", () => act(erase), "danger");
  const keep = button([icon("lock"), "Make private"], () => act(hide));
  keep.title = "Keep the ticked entries whole, and never send them to a model";

  function mark(box, own) {
    const ticked = own.filter((match) => chosen.has(match)).length;
    box.checked = ticked === own.length;
    box.indeterminate = ticked > 0 && !box.checked;
    return box;
  }

  function update() {
    boxes.forEach((own, box) => mark(box, own));
    const entries = plural(entriesOf([...chosen]).length, "entry");
    fill(tally, chosen.size ? `From ${entries}. Erasing can't be undone.` : "Nothing is ticked.");
    keep.disabled = [...chosen].every((match) => match.private);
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

  function rowFor(match) {
    const onchange = ({ target }) => decided.set(`clause ${key(match)}`, target.checked);
    const only = match.clause_ref && input({ type: "checkbox", checked: cutsClause(match), onchange });
    const clause = only && h("div.clause", tick(only, ["Cut only this part:", words(match.clause)]));
    return h("li", tick(boxFor([match]), described(match)), clause);
  }

  const group = (title, hint, own) =>
    own.length > 0 &&
    h(
      "section.matches",
      { "aria-label": title },
      tick(boxFor(own), h("b", `${title} (${number(own.length)})`), hint),
      longList("ul", own, rowFor, 100),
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
  return [groups, h("small", EMPTIED), trouble, h("footer", tally, keep, go)];
}

function described(match) {
  const part = PARTS[match.part] && h("span.chip", PARTS[match.part]);
  const more = match.holds_more && h("span.chip", "Tells of something else too");
  return [
    words(match.part === "entry" ? shortened(match.text, 400) : match.text),
    h(
      "span.meta",
      dated(match.occurred_at),
      part,
      more,
      match.private && privateMark(),
      h("span", capital(match.reason)),
    ),
  ];
}
