// Which view is on show. An address holds a view's name, ids and dates, and never a person's words.

import { fill, focusOn, h } from "./dom.js";
import { dropErasedWords, dropKept, keptBy, noteQuoted } from "./kept.js";
import { button, failure, waiting } from "./parts/controls.js";

export const main = h("main", { id: "main" });

const HOME = "today";
const MOST_PLACES = 12;
const places = new Map(); // by address, so that Back finds a view as it was left; in memory alone

let views = {};
let onShow = () => {};
let turn = 0;
let current = null;
let handed = null;
let sifting = null;

/**
 * Each view is `{ title, render({ args, kept, handed }) }`, and is drawn anew after every change to the memory.
 * A link draws it anew too, unless it is `slow`. One that is `wordless` quotes no entry, and is drawn only once.
 */
export function route(table, listener) {
  views = table;
  onShow = listener;
  history.scrollRestoration = "manual";
}

export function viewName() {
  const name = location.hash.split("/")[1];
  return Object.hasOwn(views, name) ? name : HOME;
}

/** Goes to a view, and hands it what must not stand in its address. */
export function go(address, payload = null) {
  handed = payload;
  if (location.hash !== address) history.pushState(null, "", address);
  return show();
}

export function clear() {
  turn += 1;
  current = null;
  places.clear();
  dropKept();
  fill(main);
}

/** Every view is drawn anew at its next visit. */
export function outdate() {
  for (const place of places.values()) {
    if (place.node) noteQuoted(keptBy(place.name), place.node);
    if (!views[place.name].wordless) place.node = null;
  }
}

/** The view stays on screen until its new drawing is ready, unless it may hold words that were `erased`. */
export function refresh({ erased = false } = {}) {
  if (current) noteQuoted(keptBy(current.name), main);
  outdate();
  if (erased) sifting = dropErasedWords();
  return current?.node ? null : show({ inPlace: !erased });
}

export async function show({ inPlace = false } = {}) {
  const mine = ++turn;
  const [name, payload] = [viewName(), handed];
  const view = views[name];
  const cameBack = history.state !== null;
  history.replaceState({}, "");
  if (current && main.querySelector(".view")) current.scroll = scrollY;
  const place = (current = placeAt(location.hash, name));
  if (!cameBack) Object.assign(place, { scroll: 0, focus: -1 });
  if (payload || !(cameBack || view.slow || view.wordless)) place.node = null;
  document.title = `${view.title} · Cairn`;
  onShow(view.under ?? name);
  if (!place.node) {
    if (!inPlace) fill(main, waiting("Reading your memory…"));
    const args = location.hash.split("/").slice(2).map(encodeURIComponent);
    try {
      await sifting;
      const node = await view.render({ args, kept: keptBy(name), handed: payload });
      if (mine !== turn) return;
      place.node = node;
    } catch (error) {
      const again = h(
        "p",
        button("Try again", () => show()),
      );
      if (mine === turn) fill(main, h("div.view", h("h1", view.title), failure(error), again));
      return;
    } finally {
      if (mine === turn) handed = null;
    }
  }
  const wasOnShow = main.querySelector(".view") !== null;
  const focusIsElsewhere = wasOnShow && document.activeElement.closest(".side, .toast");
  if (wasOnShow) place.scroll = scrollY;
  fill(main, place.node);
  scrollTo(0, place.scroll);
  if (!place.scroll) main.querySelector(".pointed")?.scrollIntoView({ block: "center" });
  if (focusIsElsewhere || document.querySelector("dialog[open]")) return;
  controls()[place.focus]?.focus({ preventScroll: true });
  if (!place.node.contains(document.activeElement)) focusView();
}

function placeAt(address, name) {
  const place = places.get(address) ?? { name, node: null, scroll: 0, focus: -1 };
  places.delete(address);
  places.set(address, place);
  if (places.size > MOST_PLACES) places.delete(places.keys().next().value);
  return place;
}

const controls = () => [...main.querySelectorAll("a, button, input, select, summary, textarea")];

export function focusView() {
  focusOn(main.querySelector("[data-focus]") ?? main.querySelector("h1") ?? main, { preventScroll: true });
}

// The focus is kept as a position, since a view that is drawn anew has none of its old elements.
main.addEventListener("focusin", ({ target }) => current && (current.focus = controls().indexOf(target)));
addEventListener("hashchange", () => (handed = null));
