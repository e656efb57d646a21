// The owner's word on who is who. Each correction can be undone.

import { api, pages } from "../api.js";
import { changed } from "../changes.js";
import { h } from "../dom.js";
import { plural } from "../format.js";
import { go } from "../router.js";
import { button, field, form, guarded, input, longList, submit, tick } from "./controls.js";
import { focused, openDialog } from "./dialog.js";
import { toast } from "./toast.js";
import { dated, words } from "./words.js";

export async function everyone() {
  const all = [];
  for await (const page of pages((cursor) => api.get("/people", { limit: 1000, cursor }))) all.push(...page.items);
  return all;
}

export const namesOf = ({ name, other_names, relation }) => [name, ...other_names, relation ?? ""].join("\n");

/** "My sister" says no more than the relation does. */
export function alsoCalled({ other_names, relation }, most) {
  const names = other_names.filter((name) => name !== `My ${relation}`).slice(0, most);
  return names.length > 0 && `Also ${names.join(", ")}`;
}

/** A correction may give the person another id, so the page follows them. */
async function correct(id, change) {
  const now = await api.patch(`/people/${id}`, change);
  go(change.is_person === false ? "#/people" : `#/person/${now.id}`);
  changed();
  return now;
}

async function correctWithUndo(id, change, told, undoing) {
  const now = await correct(id, change);
  // A namesake has no `not_in` of their own, so parting them again can't be undone.
  const isLasting = change.not_in && !now.not_in.length;
  toast(told, isLasting ? null : () => correct(now.id, undoing));
}

export const toggleMute = ({ id, muted }) =>
  correctWithUndo(id, { muted: !muted }, muted ? "Unmuted." : "Muted.", { muted });

export const disown = ({ id }) =>
  correctWithUndo(id, { is_person: false }, "Taken off the list of people.", { is_person: true });

/** A dialog whose form makes one correction, and which can take back all `earlier` ones of that kind. */
function ask(title, { id, action, change, told, undoing, earlier }, ...content) {
  const dialog = openDialog(title, { kind: "wide" });
  const trouble = h("div");
  const closing = (work) => guarded(trouble, () => work().then(dialog.close));
  const proceed = closing(async () => correctWithUndo(id, change(), told, undoing));
  const undoAll = closing(() => correct(id, earlier.undoing));
  const takeBack = earlier && button(earlier.label, undoAll, "plain");
  dialog.show(form("stack", proceed, content, trouble, h("footer", takeBack, submit(action))));
}

export async function askToJoin({ id, name }) {
  const others = (await everyone()).filter((one) => one.id !== id);
  others.sort((one, other) => one.name.localeCompare(other.name));
  const option = (one) => h("option", { value: one.id }, `${one.name} (${plural(one.count, "entry")})`);
  const choice = h("select", { required: true }, h("option", { value: "" }, "Choose someone"), others.map(option));
  const change = () => ({ same_as: choice.value });
  const undoing = { same_as: "" };
  const earlier = { label: "Undo earlier joins", undoing };
  ask(
    "Join two people",
    { id, action: "Join", change, told: "Joined.", undoing, earlier },
    field(`${name} is the same as`, focused(choice), "No entry is changed."),
  );
}

export function askToPart({ id, name, count, mentions, not_in }) {
  const chosen = new Set();
  const row = ({ entry_id, text, occurred_at }) => {
    const box = input({ type: "checkbox", onchange: () => chosen[box.checked ? "add" : "delete"](entry_id) });
    return h("li", tick(box, [words(text), h("span.meta", dated(occurred_at))]));
  };
  const change = () => {
    if (!chosen.size || chosen.size === count) throw new Error("Tick at least one entry, and leave one.");
    return { not_in: [...not_in, ...chosen] };
  };
  const earlier = not_in.length > 0 && { label: "Undo earlier partings", undoing: { not_in: [] } };
  ask(
    "Part a namesake",
    { id, action: "Part", change, told: "Parted.", undoing: { not_in }, earlier },
    h("p.muted", "Tick the entries that mean another ", h("bdi", name), ". They become a person of their own."),
    h("div.matches", longList("ul", mentions, row, 50)),
  );
}
