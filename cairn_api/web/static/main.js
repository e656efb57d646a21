// The page, put together.

import { changes } from "./changes.js";
import { fill } from "./dom.js";
import { steersBriefing } from "./parts/day-form.js";
import { clearErased, closeDialogs, handOverDialogs } from "./parts/dialog.js";
import { onDrop } from "./parts/files.js";
import { clearToast } from "./parts/toast.js";
import { clear, go, main, outdate, refresh, route, show, viewName } from "./router.js";
import { resume, session, takeLink } from "./session.js";
import { markCurrent, shell } from "./shell.js";
import { ask } from "./views/ask.js";
import { cells } from "./views/cells.js";
import { entry } from "./views/entry.js";
import { importing } from "./views/import.js";
import { log } from "./views/log.js";
import { overview } from "./views/overview.js";
import { people } from "./views/people.js";
import { person } from "./views/person.js";
import { search } from "./views/search.js";
import { settings } from "./views/settings.js";
import { signedOut } from "./views/signed-out.js";
import { timeline } from "./views/timeline.js";
import { today } from "./views/today.js";

const views = {
  today,
  people,
  person,
  search,
  ask,
  overview,
  timeline,
  cells,
  log,
  import: importing,
  settings,
  entry,
};
const root = document.body.appendChild(document.createElement("div"));

route(views, markCurrent);

session.addEventListener("change", () => {
  clearToast();
  clear();
  document.title = "Cairn";
  fill(root, session.token ? shell(views) : signedOut());
  handOverDialogs();
  if (session.token) show();
});

const isTyping = () => main.contains(document.activeElement) && document.activeElement.matches("input, textarea");
const onChange = (kind, react) => changes.addEventListener(kind, ({ detail }) => session.token && react(detail));

onChange("written", (isOwn) => (isOwn || !isTyping() ? refresh() : outdate()));
onChange("logged", () => (["log", "entry"].includes(viewName()) ? refresh() : outdate()));
onChange("erased", () => {
  clearErased();
  refresh({ erased: true });
});

addEventListener("hashchange", () => {
  if (takeLink() || !session.token) return;
  closeDialogs();
  clearToast();
  show();
});

onDrop((files) => {
  if (session.token) go(files.every(steersBriefing) ? "#/today" : "#/import", { files });
});

resume();
