// Telling the page that the memory changed, so that no erased word stays on a screen.

import { api } from "./api.js";
import { session } from "./session.js";

const tabs = new BroadcastChannel("cairn-changes");

/** Fires "here" after this tab wrote or erased, and "elsewhere" after another tab or program erased. */
export const changes = new EventTarget();

let newestEvent; // of the log, when it was last read

export function changed({ erased = false } = {}) {
  changes.dispatchEvent(new Event("here"));
  if (erased) tabs.postMessage(session.user);
  startAfresh();
}

const tookWords = ({ action, counts }) => ["forget", "edit"].includes(action) || counts.updated > 0;

function startAfresh() {
  newestEvent = undefined;
  lookAtLog();
}

/** The command line and other programs can't call this tab, so it reads the log whenever the person comes back. */
async function lookAtLog() {
  if (!session.token || document.hidden) return;
  const log = await api.get("/audit", { limit: 20 }).catch(() => null);
  if (!log) return;
  const known = log.items.findIndex((event) => event.id === newestEvent);
  const unseen = newestEvent === undefined ? [] : log.items.slice(0, known < 0 ? undefined : known);
  const lostTrack = newestEvent && known < 0;
  newestEvent = log.items[0]?.id ?? null;
  if (lostTrack || unseen.some(tookWords)) changes.dispatchEvent(new Event("elsewhere"));
}

tabs.addEventListener("message", ({ data: user }) => {
  if (user !== session.user) return;
  changes.dispatchEvent(new Event("elsewhere"));
  startAfresh();
});
session.addEventListener("change", startAfresh);
document.addEventListener("visibilitychange", lookAtLog);
addEventListener("focus", lookAtLog);
