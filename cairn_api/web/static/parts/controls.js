// Buttons, fields and notices.

import { fill, focusOn, h, newId } from "../dom.js";
import { icon } from "../icons.js";
import { keeping } from "../kept.js";

const BRIEFLY_MS = 700;

export const brand = (href) => h("a.brand", { href }, h("img", { src: "static/cairn.svg", alt: "" }), "Cairn");

/** The second click of a double-click was aimed at whatever stood there before, so it presses nothing. */
export const button = (label, press, kind) =>
  h(
    `button.button${kind ? `.${kind}` : ""}`,
    { type: "button", onclick: (event) => event.detail < 2 && press() },
    label,
  );

export const iconButton = (name, label, press) =>
  Object.assign(button(icon(name), press, "plain"), { ariaLabel: label, title: label });

export const submit = (label) => h("button.button.primary", { type: "submit" }, label);

/** With autocomplete off, a browser keeps what is typed neither as a suggestion nor for restoring the tab. */
export const input = (attributes) =>
  h("input", { type: "text", autocomplete: "off", spellcheck: "false", ...attributes });

/** A browser takes the year 26 at its word, so this asks. */
export function dateInput(attributes) {
  const date = input({ type: "date", max: "9999-12-31", ...attributes });
  date.addEventListener("input", () => {
    const short = date.value.match(/^00(\d\d)/)?.[1];
    date.setCustomValidity(short ? `Did you mean 20${short}? Write the year in full.` : "");
  });
  return date;
}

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

/** One wide field with its button. Its text is kept as `query`. */
export function queryBar(kept, { label, placeholder, action, focus = true }, onSubmit) {
  const words = input({ type: "search", "aria-label": label, placeholder, maxlength: 4000, "data-focus": focus });
  keeping(kept, "query", words);
  const bar = form("query", () => onSubmit(words.value.trim()), icon("search"), words, submit(action));
  bar.role = "search";
  return bar;
}

export const heading = (title, lead, ...more) => h("header.heading", h("h1", title), lead && h("p.lead", lead), more);

export const section = (title, ...content) =>
  h("section.section", { "aria-label": title }, h("header", h("h2", title)), content);

/** A fold that stays as the person left it when its view is drawn anew. */
export function fold({ open }, name, summary, ...content) {
  const ontoggle = () => (open[name] = node.open);
  const node = h("details", { open: Boolean(open[name]), ontoggle }, h("summary", summary), content);
  return node;
}

/** The server's messages put commands between backticks. */
const withCode = (text) => text.split("`").map((part, at) => (at % 2 ? h("code", part) : part));

export const notice = (text) => text && h("p.notice", withCode(text));
export const failure = (error) => h("p.notice.failure", { role: "alert" }, withCode(error.message));
export const waiting = (text) => h("p.waiting", { role: "status" }, text);

/** Waits for quick work, so that a view comes whole, and lets slow work go on behind the view. */
export const briefly = (work) => Promise.race([work, new Promise((resolve) => setTimeout(resolve, BRIEFLY_MS))]);

/** A place for the outcome of slow work. Only the latest `show` counts, and if its outcome is a function, is run. */
export function outlet() {
  const node = h("div.outlet");
  let turn = 0;
  const show = async (meanwhile, work, { focus = false, inPlace = false } = {}) => {
    const mine = ++turn;
    if (!inPlace) fill(node, typeof meanwhile === "string" ? waiting(meanwhile) : meanwhile);
    const content = await Promise.resolve().then(work).catch(failure);
    if (mine !== turn) return;
    fill(node, typeof content === "function" ? content() : content);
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
