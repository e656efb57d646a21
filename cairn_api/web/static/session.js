// Who is signed in. The name and the token are all that the page ever stores, and only for as long as the tab lives.

const KEY = "cairn";
const WAIT_FOR_TABS_MS = 250;
const tabs = new BroadcastChannel("cairn-session");

/** Fires "change" at each sign-in and sign-out. */
export const session = Object.assign(new EventTarget(), { user: null, token: null, farewell: null });

export function signIn({ user, token }) {
  Object.assign(session, { user, token, farewell: null });
  withStorage((storage) => storage.setItem(KEY, JSON.stringify({ user, token })));
  session.dispatchEvent(new Event("change"));
}

/** In every tab of this user. `farewell` is the reason, for the signed-out page to show. */
export function signOut(farewell) {
  tabs.postMessage({ ended: session.user, farewell });
  leave(farewell);
}

/** In this tab alone: another may hold a newer token. */
export function leave(farewell) {
  Object.assign(session, { user: null, token: null, farewell });
  withStorage((storage) => storage.removeItem(KEY));
  session.dispatchEvent(new Event("change"));
}

export function readLink(link) {
  const fields = new URLSearchParams(link.slice(link.indexOf("#") + 1).trim());
  const [user, token] = [fields.get("user"), fields.get("token")];
  return user && token && /^[!-~]+$/.test(token) ? { user, token } : null;
}

/** Signs in if the address holds a token, which leaves the address bar first. */
export function takeLink() {
  if (!/[#&]token=/.test(location.hash)) return false;
  const link = readLink(location.hash);
  history.replaceState(null, "", location.pathname);
  if (link) signIn(link);
  return Boolean(link);
}

/** By the link, by what this tab kept, or by asking the other tabs, so that "open in a new tab" works. */
export async function resume() {
  if (takeLink()) return;
  const kept = withStorage((storage) => JSON.parse(storage.getItem(KEY))) ?? (await fromAnotherTab());
  if (kept) signIn(kept);
  else if (!session.token) leave(null);
}

function fromAnotherTab() {
  return new Promise((resolve) => {
    tabs.addEventListener("message", ({ data }) => data.token && resolve(data));
    tabs.postMessage({ wanted: true });
    setTimeout(resolve, WAIT_FOR_TABS_MS);
  });
}

tabs.addEventListener("message", ({ data }) => {
  if (data.wanted && session.token) tabs.postMessage({ user: session.user, token: session.token });
  if (data.ended && data.ended === session.user) leave(data.farewell);
});

function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null; // storage is blocked, so a reload signs out
  }
}
