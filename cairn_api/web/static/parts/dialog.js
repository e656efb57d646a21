// Modal dialogs. A closed one leaves the document, and its words with it.

import { fill, focusOn, h, newId } from "../dom.js";
import { focusView } from "../router.js";
import { session } from "../session.js";
import { button, guarded, iconButton } from "./controls.js";

const open = new Set();
const parked = new Set(); // unsaved work of someone who is not signed in now

/**
 * While `unsaved()` holds, closing calls `askToDiscard`, and nothing but the person closes it.
 * An erasure closes any other, unless it has `onErased` to clear its own words, or null for having none.
 */
export function openDialog(title, { kind = "narrow", unsaved = () => false, askToDiscard, onErased } = {}) {
  const opener = document.activeElement;
  const name = h("h2", { id: newId() }, title);
  const body = h("div.body");
  const close = () => {
    parked.delete(dialog);
    if (!open.delete(dialog)) return;
    node.close();
    node.remove();
    if (opener.isConnected && opener !== document.body) opener.focus();
    else if (!open.size) focusView();
  };
  const dismiss = () => (unsaved() ? askToDiscard() : close());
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
  const cross = iconButton("close", "Close", dismiss);
  const onclose = () => open.has(dialog) && !node.open && close();
  const attributes = { "aria-labelledby": name.id, onkeydown, oncancel, onclose };
  const node = h(`dialog.${kind}`, attributes, h("header", name, cross), body);
  const show = (...content) => {
    fill(body, content);
    focusOn(body.querySelector("[data-focus]") ?? name);
  };
  const dialog = { show, close, dismiss, unsaved, onErased, node, owner: session.user };
  present(dialog);
  return dialog;
}

function present(dialog) {
  open.add(dialog);
  document.body.appendChild(dialog.node).showModal();
}

export function closeDialogs() {
  for (const dialog of open) if (!dialog.unsaved()) dialog.close();
}

export function clearErased() {
  for (const dialog of open) {
    if (dialog.onErased !== undefined) dialog.onErased?.();
    else if (!dialog.unsaved()) dialog.close();
  }
}

/** At a sign-in or sign-out, a draft leaves the screen, and comes back when its owner does. */
export function handOverDialogs() {
  closeDialogs();
  for (const dialog of open) {
    if (dialog.owner === session.user) continue;
    dialog.close();
    parked.add(dialog);
  }
  for (const dialog of parked) if (dialog.owner === session.user && parked.delete(dialog)) present(dialog);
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
  if ([...open, ...parked].some((dialog) => dialog.unsaved())) event.preventDefault();
});
