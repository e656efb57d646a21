// What stands around every view: a side bar on a wide screen, and bars above and below on a phone.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { brand, button } from "./parts/controls.js";
import { openEditor } from "./parts/editor.js";
import { openForget } from "./parts/forget.js";
import { toasts } from "./parts/toast.js";
import { focusView, main } from "./router.js";
import { session, signOut } from "./session.js";

const FIRST = ["today", "people", "search", "ask"];
const REST = ["overview", "timeline", "cells", "log", "import", "settings"];

export function shell(views) {
  const link = (name) => h("a", { href: `#/${name}`, "data-view": name }, icon(name), h("span", views[name].title));
  const leave = button("Sign out", () => signOut("You are signed out."), "plain");
  const rest = h(
    "div.rest",
    { id: "rest", popover: true, onclick: () => rest.matches(":popover-open") && rest.hidePopover() },
    REST.map(link),
    h("p.account", h("span", "Signed in as ", h("b", session.user)), leave),
  );
  return h(
    "div.shell",
    button("Skip to content", focusView, "skip"),
    h(
      "header.side",
      brand("#/today"),
      h(
        "div.verbs",
        button([icon("write"), "Write"], () => openEditor(), "primary"),
        button([icon("forget"), "Forget"], () => openForget()),
      ),
      h(
        "nav",
        { "aria-label": "Views" },
        FIRST.map(link),
        h("button.more", { type: "button", popovertarget: "rest" }, icon("more"), h("span", "More")),
        rest,
      ),
    ),
    main,
    toasts,
  );
}

export function markCurrent(name) {
  for (const link of document.querySelectorAll("[data-view]")) {
    if (link.dataset.view === name) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
}
