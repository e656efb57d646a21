// Modal dialogs. A closed one leaves the document, and its words with it.

import { fill, focusOn, h, newId } from "../dom.js";
import { icon } from "../icons.js";
import { focusView } from "../router.js";
import { button, guarded } from "./controls.js";

const open = new Set();

/** While `unsaved()` holds, closing asks first, and nothing but the person closes it. */
export function openDialog(title, { kind = "narrow", unsaved = () => false } = {}) {
  const opener = document.activeElement;
  const name = h("h2", { id: newId() }, title);
  const body = h("div.body");
  const close = () => {
    if (!open.delete(dialog)) return;
    node.close();
    node.remove();
    if (opener.isConnected && opener !== document.body) opener.focus();
    else if (!open.size) focusView();
  };
  const dismiss = () =>
    unsaved() ? confirm("Discard what you wrote?", [h("p", "It has not been saved.")], "Discard", close) : close();
  const onkeydown = (event) => {
    if (event.key !== "Escape" || event.isComposing) return;
    event.preventDefault(); // a browser lets a page refuse "cancel" only once
    dismiss();
  };
  const oncancel = (event) => {
    if (event.target !== node || !event.cancelable) return;
    event.preventDefault();
    dismiss();
  };
  const cross = h("button.button.plain", { type: "button", "aria-label": "Close", onclick: dismiss }, icon("close"));
  const attributes = { "aria-labelledby": name.id, onkeydown, oncancel, onclose: close };
  const node = h(`dialog.${kind}`, attributes, h("header", name, cross), body);
  const show = (...content) => {
    fill(body, content);
    focusOn(body.querySelector("[data-focus]") ?? name);
  };
  const dialog = { show, close, dismiss, unsaved };
  open.add(dialog);
  document.body.appendChild(node).showModal();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of open) if (!dialog.unsaved()) dialog.close();
}

export function focused(element) {
  element.dataset.focus = "";
  return element;
}

/** Asks before `work`, with the focus on the safe answer. */
export function confirm(title, content, action, work) {
  const dialog = openDialog(title);
  const trouble = h("div");
  const proceed = guarded(trouble, async () => {
    await work();
    dialog.close();
  });
  dialog.show(
    content,
    trouble,
    h("footer", focused(button("Cancel", dialog.close)), button(action, proceed, "danger")),
  );
}

addEventListener("beforeunload", (event) => {
  if ([...open].some((dialog) => dialog.unsaved())) event.preventDefault();
});
