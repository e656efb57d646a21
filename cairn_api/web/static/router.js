// Which view is on show. An address holds a view's name, ids and dates, and never a person's words.

import { fill, focusOn, h } from "./dom.js";
import { button, failure, waiting } from "./parts/controls.js";

export const main = h("main", { id: "main" });

const shown = new Map(); // by address, so that Back finds a view as it was left; in memory alone
const MOST_SHOWN = 12;

let views = {};
let onShow = () => {};
let turn = 0;
let current = null;
let handed = null;

/** Each view is `{ title, render(args, handed), keep? }`. One that is kept is not made anew by a link to it. */
export function route(table, listener) {
  views = table;
  onShow = listener;
  history.scrollRestoration = "manual";
}

export const viewName = () => location.hash.split("/")[1] || "overview";

/** Goes to a view, and hands it what must not stand in its address. */
export function go(address, payload = null) {
  handed = payload;
  if (location.hash !== address) history.pushState(null, "", address);
  return show();
}

export function clear() {
  turn += 1;
  current = null;
  shown.clear();
  fill(main);
}

/** The view is made anew at the next visit. */
export const expire = (address) => shown.delete(address);

export function refresh() {
  const scroll = scrollY;
  clear();
  return show({ scroll });
}

export async function show({ scroll = 0 } = {}) {
  const mine = ++turn;
  const [address, payload] = [location.hash || "#/overview", handed];
  const name = Object.hasOwn(views, viewName()) ? viewName() : "overview";
  const view = views[name];
  const cameBack = history.state !== null;
  history.replaceState({}, "");
  handed = null;
  if (current) current.scroll = scrollY;
  current = !payload && (cameBack || view.keep) ? shown.get(address) : null;
  document.title = `${view.title} · Cairn`;
  onShow(name);
  if (!current) {
    fill(main, waiting("Reading your memory…"));
    try {
      const node = await view.render(address.split("/").slice(2).map(encodeURIComponent), payload);
      if (mine !== turn) return;
      current = { node, scroll };
      shown.delete(address);
      shown.set(address, current);
      if (shown.size > MOST_SHOWN) shown.delete(shown.keys().next().value);
    } catch (error) {
      if (mine === turn) fill(main, h("div.view", h("h1", view.title), failure(error), button("Try again", refresh)));
      return;
    }
  }
  fill(main, current.node);
  scrollTo(0, current.scroll);
  if (!current.scroll) main.querySelector(".pointed")?.scrollIntoView({ block: "center" });
  if (!document.querySelector("dialog[open]")) focusView();
}

export function focusView() {
  focusOn(main.querySelector("[data-focus]") ?? main.querySelector("h1") ?? main, { preventScroll: true });
}
