// A word on what was just done, with a way back. It stands outside the views, so a new drawing leaves it be.

import { fill, h } from "../dom.js";
import { button, guarded, iconButton } from "./controls.js";

export const toasts = h("div.toasts", { role: "status" });

export const clearToast = () => fill(toasts);

/** `text` must quote no entry. */
export function toast(text, undo, label = "Undo") {
  const trouble = h("div");
  const takeBack = guarded(trouble, async () => {
    await undo();
    node.remove();
  });
  const close = iconButton("close", "Close this message", clearToast);
  const node = h("div.toast", h("span", text), undo && button(label, takeBack), close, trouble);
  fill(toasts, node);
}
