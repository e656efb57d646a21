// Building elements. A string only ever becomes a text node, so nothing that a person wrote can become markup.

/** `h("a.quiet", { href, onclick }, ...children)`. Attributes may be left out; null and false are skipped. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

let ids = 0;
export const newId = () => `id-${++ids}`;

export function focusOn(element, options) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus(options);
}

/** Makes many like things one tab stop, with the arrow keys moving among them. */
export function arrowKeys(container, items, first = items[0]) {
  let current = first;
  for (const item of items) item.tabIndex = item === first ? 0 : -1;
  container.addEventListener("focusin", ({ target }) => {
    if (!items.includes(target)) return;
    current.tabIndex = -1;
    current = target;
    current.tabIndex = 0;
  });
  container.addEventListener("keydown", (event) => {
    const at = items.indexOf(event.target);
    const moves = { ArrowRight: at + 1, ArrowDown: at + 1, ArrowLeft: at - 1, ArrowUp: at - 1 };
    const next = items[{ ...moves, Home: 0, End: items.length - 1 }[event.key]];
    if (at < 0 || !next || event.altKey || event.metaKey) return;
    event.preventDefault();
    next.focus();
  });
}
