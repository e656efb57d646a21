// Buttons, fields and notices.

import { fill, focusOn, h, newId } from "../dom.js";
import { icon } from "../icons.js";

export const brand = (href) => h("a.brand", { href }, h("img", { src: "static/cairn.svg", alt: "" }), "Cairn");

export const button = (label, onclick, kind) =>
  h(`button.button${kind ? `.${kind}` : ""}`, { type: "button", onclick }, label);

export const submit = (label) => h("button.button.primary", { type: "submit" }, label);

/** With autocomplete off, a browser keeps what is typed neither as a suggestion nor for restoring the tab. */
export const input = (attributes) =>
  h("input", { type: "text", autocomplete: "off", spellcheck: "false", ...attributes });

export function form(kind, onSubmit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    onSubmit();
  };
  return h(`form.${kind}`, { autocomplete: "off", onsubmit }, children);
}

export function field(label, control, hint) {
  control.id = newId();
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  const described = hint && h("small", { id: `${control.id}-hint` }, hint);
  return h("div.field", h("label", { for: control.id }, label), control, described);
}

export const tick = (box, label, hint) => h("label.tick", box, h("span", label, hint && h("small", hint)));

/** One wide field with its button. */
export function queryBar({ label, placeholder, action, value, focus = true }, onSubmit) {
  const words = input({ type: "search", "aria-label": label, placeholder, maxlength: 4000, "data-focus": focus });
  words.value = value ?? "";
  const bar = form("query", () => onSubmit(words.value.trim()), icon("search"), words, submit(action));
  bar.role = "search";
  return bar;
}

export const heading = (title, lead, ...more) => h("header.heading", h("h1", title), lead && h("p.lead", lead), more);

/** The server's messages put commands between backticks. */
const withCode = (text) => text.split("`").map((part, at) => (at % 2 ? h("code", part) : part));

export const notice = (text) => text && h("p.notice", withCode(text));
export const failure = (error) => h("p.notice.failure", { role: "alert" }, withCode(error.message));
export const waiting = (text) => h("p.waiting", { role: "status" }, text);

/** A place for the outcome of slow work. Only the latest `show` counts. */
export function outlet() {
  const node = h("div.outlet");
  let turn = 0;
  const show = async (meanwhile, work, { focus = false } = {}) => {
    const mine = ++turn;
    fill(node, meanwhile && waiting(meanwhile));
    const content = await Promise.resolve().then(work).catch(failure);
    if (mine !== turn) return;
    fill(node, content);
    if (focus && node.firstElementChild) focusOn(node.firstElementChild);
  };
  return { node, show, clear: () => show(null, () => null) };
}

/** Wraps a handler so that it runs once at a time, and shows what went wrong in `place`. */
export function guarded(place, work) {
  let busy = false;
  return async (...args) => {
    if (busy) return;
    const pressed = document.activeElement;
    busy = true;
    pressed?.setAttribute("aria-busy", "true");
    fill(place);
    try {
      await work(...args);
    } catch (error) {
      fill(place, failure(error)).scrollIntoView({ block: "nearest" });
    } finally {
      busy = false;
      pressed?.removeAttribute("aria-busy");
    }
  };
}

/** A list that grows by a page at each press. `pageAt` takes a cursor. */
export function pagedList(selector, first, pageAt, row) {
  const list = h(selector, first.items.map(row));
  const trouble = h("div");
  let cursor = first.next_cursor;
  const grow = async () => {
    const page = await pageAt(cursor);
    const rows = page.items.map(row);
    list.append(...rows);
    cursor = page.next_cursor;
    if (rows.length) focusOn(rows[0].querySelector("a, button, input, summary") ?? rows[0], { preventScroll: true });
    if (!cursor) more.remove();
  };
  const more = button("Show more", guarded(trouble, grow), "wide");
  return h("div", list, trouble, cursor && more);
}

/** The same, for items that are all at hand but too many to draw at once. */
export function longList(selector, items, row, size) {
  const pageAt = (at) => ({ items: items.slice(at, at + size), next_cursor: at + size < items.length && at + size });
  return pagedList(selector, pageAt(0), pageAt, row);
}
