// The page, put together.

import { changes } from "./changes.js";
import { fill } from "./dom.js";
import { closeDialogs } from "./parts/dialog.js";
import { onDrop } from "./parts/files.js";
import { clear, expire, go, main, refresh, route, show, viewName } from "./router.js";
import { resume, session, takeLink } from "./session.js";
import { markCurrent, shell } from "./shell.js";
import { ask } from "./views/ask.js";
import { cells } from "./views/cells.js";
import { entry } from "./views/entry.js";
import { importing } from "./views/import.js";
import { log } from "./views/log.js";
import { overview } from "./views/overview.js";
import { search } from "./views/search.js";
import { settings } from "./views/settings.js";
import { signedOut } from "./views/signed-out.js";
import { timeline } from "./views/timeline.js";
import { steersBriefing, today } from "./views/today.js";

const views = { overview, timeline, search, ask, today, cells, log, import: importing, settings, entry };
const root = document.body.appendChild(document.createElement("div"));

route(views, markCurrent);

session.addEventListener("change", () => {
  closeDialogs();
  clear();
  document.title = "Cairn";
  fill(root, session.token ? shell(views) : signedOut());
  if (session.token) show();
});

changes.addEventListener("here", () => session.token && refresh());
changes.addEventListener("added", () => expire("#/overview"));
changes.addEventListener("erased", () => {
  closeDialogs();
  if (session.token) refresh();
});

addEventListener("hashchange", () => {
  if (takeLink() || !session.token) return;
  closeDialogs();
  show();
});

onDrop((files) => {
  if (!session.token) return;
  if (viewName() === "today") main.querySelector("form")?.dispatchEvent(new CustomEvent("files", { detail: files }));
  else go(files.every(steersBriefing) ? "#/today" : "#/import", { files });
});

resume();
