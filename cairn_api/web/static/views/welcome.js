// An empty memory, and three ways to begin.

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { button, guarded, heading } from "../parts/controls.js";
import { openEditor } from "../parts/editor.js";
import { loadSample } from "../parts/sample.js";

const LEAD = "Cairn keeps what you write in your own words, shows you all that it holds, and erases whatever you ask.";

export function welcome() {
  const trouble = h("div");
  const way = (name, title, text, action) =>
    h("section.card.way", icon(name), h("h2", title), h("p.muted", text), action);
  return h(
    "div.view.broad",
    heading("Nothing is remembered yet", LEAD),
    h(
      "div.cards",
      way(
        "overview",
        "Look around first",
        "Two years of a made-up life, to search and to forget. You can take it out again.",
        button("Load the sample journal", guarded(trouble, loadSample), "primary"),
      ),
      way(
        "write",
        "Begin today",
        "A sentence is enough.",
        button("Write an entry", () => openEditor()),
      ),
      way(
        "import",
        "Bring your journal",
        "From Day One, Obsidian, jrnl and more. Drop it anywhere on this page.",
        h("a.button", { href: "#/import" }, "Import files"),
      ),
    ),
    trouble,
  );
}
