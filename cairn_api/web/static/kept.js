// What the person has put into each view. It outlives the view's drawing, in memory alone, until they sign out.

import { api } from "./api.js";
import { WORD } from "./format.js";

const SHORTEST = 3; // a shorter word gives nothing away, and may be the hour of a typed event
const states = new Map();

/** `typed` holds the text of fields, and `open` which folds are open. A view may add what else it needs. */
export function keptBy(view) {
  if (!states.has(view)) states.set(view, { typed: {}, open: {}, quoted: new Set() });
  return states.get(view);
}

export const dropKept = () => states.clear();

/** Ties a field to its kept text. */
export function keeping({ typed }, name, control) {
  control.value = typed[name] ?? "";
  control.addEventListener("input", () => (typed[name] = control.value));
  return control;
}

const wordsIn = (text) => (text.toLowerCase().match(WORD) ?? []).filter((word) => word.length >= SHORTEST);

/** Notes which typed words the view has quoted from the memory, since only those can turn out to be erased. */
export function noteQuoted({ typed, quoted }, node) {
  const shown = new Set([...node.querySelectorAll(".words")].flatMap((one) => wordsIn(one.textContent)));
  for (const word of Object.values(typed).flatMap(wordsIn)) if (shown.has(word)) quoted.add(word);
}

/** Takes out of every field the words that the memory held and holds no more. In doubt, a word goes. */
export async function dropErasedWords() {
  for (const { typed, quoted } of states.values()) {
    for (const q of quoted) {
      const found = await api.post("/cells/search", { q, limit: 1 }).catch(() => null);
      if (found?.total) continue;
      quoted.delete(q);
      for (const [name, text] of Object.entries(typed)) {
        typed[name] = text.replace(WORD, (word) => (word.toLowerCase() === q ? "" : word)).trim();
      }
    }
  }
}
