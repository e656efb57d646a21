// Telling the page that the memory changed, so that no view is out of date and no erased word stays on a screen.

import { api, isWaiting } from "./api.js";
import { session } from "./session.js";

const WATCH_MS = 3000;
const tabs = new BroadcastChannel("cairn-changes");

/** Fires "erased", "written", or "logged" where only the log has grown. `detail` is true if this tab did it. */
export const changes = new EventTarget();

export const announce = (kind, isOwn = false) => changes.dispatchEvent(new CustomEvent(kind, { detail: isOwn }));

// `newest` is the id of the newest event: "" if the log was empty, and null before any reading.
let watch = { newest: null, busy: false };

export function changed({ erased = false } = {}) {
  const kind = erased ? "erased" : "written";
  startAfresh();
  announce(kind, true);
  tabs.postMessage({ user: session.user, kind });
}

export const newestOf = (log) => log.items[0]?.id ?? "";

export function eventsAfter(id, log) {
  const at = log.items.findIndex((event) => event.id === id);
  return at < 0 ? log.items : log.items.slice(0, at);
}

const tookWords = ({ action, counts }) => ["forget", "edit"].includes(action) || counts.updated > 0;
const changedNoEntry = ({ action, model }) => Boolean(model) || ["export", "sign_out"].includes(action);

function startAfresh() {
  watch = { newest: null, busy: false };
  lookAtLog();
}

/** Other devices and programs can't call this tab, so it reads the log for as long as it is visible. */
async function lookAtLog() {
  const mine = watch;
  if (!session.token || document.hidden || mine.busy) return;
  const known = mine.newest;
  const read = (limit) => api.get("/audit", { limit }).catch(() => null);
  mine.busy = true;
  let log = await read(1);
  if (log && known !== null && newestOf(log) !== known) log = await read(20);
  mine.busy = false;
  if (!log || mine !== watch) return;
  const kind = known === null || known === newestOf(log) ? null : kindSince(known, log);
  if (kind === "written" && isWaiting()) return; // so that a long import does not pile up drawings of a slow view
  mine.newest = newestOf(log);
  if (kind) announce(kind);
}

function kindSince(id, log) {
  const unseen = eventsAfter(id, log);
  const lostTrack = unseen.length === log.items.length && Boolean(id || log.next_cursor);
  if (lostTrack || unseen.some(tookWords)) return "erased";
  return unseen.every(changedNoEntry) ? "logged" : "written";
}

tabs.addEventListener("message", ({ data: { user, kind } }) => {
  if (user !== session.user) return;
  startAfresh();
  announce(kind);
});
session.addEventListener("change", startAfresh);
document.addEventListener("visibilitychange", lookAtLog);
addEventListener("focus", lookAtLog);
setInterval(lookAtLog, WATCH_MS);
