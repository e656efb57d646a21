// Telling the page that the memory changed, so that no erased word stays on a screen.

import { api } from "./api.js";
import { session } from "./session.js";

const WATCH_MS = 3000;
const tabs = new BroadcastChannel("cairn-changes");

/** Fires "here" after this tab wrote or erased. Another tab or program fires "erased" or "added". */
export const changes = new EventTarget();

let newestEvent = null; // its id when the log was last read: "" if the log was empty, null before any reading

export function changed({ erased = false } = {}) {
  changes.dispatchEvent(new Event("here"));
  if (erased) tabs.postMessage(session.user);
  startAfresh();
}

const newestOf = (log) => log.items[0]?.id ?? "";
const tookWords = ({ action, counts }) => ["forget", "edit"].includes(action) || counts.updated > 0;

function startAfresh() {
  newestEvent = null;
  lookAtLog();
}

/** The command line and other programs can't call this tab, so it reads the log while the person is elsewhere. */
async function lookAtLog() {
  if (!session.token || document.hidden) return;
  const read = (limit) => api.get("/audit", { limit }).catch(() => null);
  let log = await read(1);
  if (log && newestEvent !== null && newestOf(log) !== newestEvent) log = await read(20);
  if (!log) return;
  const known = log.items.findIndex((event) => event.id === newestEvent);
  const unseen = newestEvent === null ? [] : log.items.slice(0, known < 0 ? undefined : known);
  const lostTrack = newestEvent && known < 0;
  newestEvent = newestOf(log);
  if (lostTrack || unseen.some(tookWords)) changes.dispatchEvent(new Event("erased"));
  else if (unseen.some(({ counts }) => counts.added)) changes.dispatchEvent(new Event("added"));
}

tabs.addEventListener("message", ({ data: user }) => {
  if (user !== session.user) return;
  changes.dispatchEvent(new Event("erased"));
  startAfresh();
});
session.addEventListener("change", startAfresh);
document.addEventListener("visibilitychange", lookAtLog);
addEventListener("focus", lookAtLog);
setInterval(() => document.hasFocus() || lookAtLog(), WATCH_MS);
