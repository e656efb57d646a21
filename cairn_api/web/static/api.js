// The signed-in user's routes. A person's words go in bodies, never in a URL.

import { leave, session } from "./session.js";

const UNREACHABLE = "Cairn can't be reached. Is `cairn serve` still running?";
const SIGNED_OUT = "You were signed out meanwhile. Try again.";

/** One with no `status` got no reply, so the server may or may not have done the work. */
export class Problem extends Error {
  constructor({ detail, status, code, count }) {
    super(detail);
    Object.assign(this, { status, code, count });
  }
}

/** The reply, if it is a success; else a `Problem` is thrown. */
export async function request(method, path, { query = {}, body, signal } = {}) {
  const { user, token } = session;
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value || value === 0));
  const isJson = body?.constructor === Object;
  const reply = await fetch(`v1/users/${encodeURIComponent(user)}${path}${search.size ? `?${search}` : ""}`, {
    method,
    headers: { Authorization: `Bearer ${token}`, ...(isJson && { "Content-Type": "application/json" }) },
    body: isJson ? JSON.stringify(body) : body,
    cache: "no-store",
    signal,
  }).catch(() => {
    throw new Problem({ detail: UNREACHABLE });
  });
  if (reply.ok) return reply;
  const fallback = { status: reply.status, detail: `The server answered with status ${reply.status}.` };
  const problem = new Problem({ ...fallback, ...(await reply.json().catch(() => null)) });
  if ([401, 403].includes(reply.status) && token === session.token) leave(problem.message);
  throw problem;
}

let underWay = 0;

export const isWaiting = () => underWay > 0;

async function json(...args) {
  underWay += 1;
  try {
    return await (await request(...args)).json();
  } finally {
    underWay -= 1;
  }
}

export const api = {
  get: (path, query) => json("GET", path, { query }),
  post: (path, body, query, signal) => json("POST", path, { body, query, signal }),
  patch: (path, body) => json("PATCH", path, { body }),
  delete: (path, query) => json("DELETE", path, { query }),
};

/** The same routes, refused once someone else has signed in: work that takes several requests stays its owner's. */
export function apiOfOwner() {
  const owner = session.user;
  const bound =
    (call) =>
    (...args) =>
      session.user === owner ? call(...args) : Promise.reject(new Problem({ detail: SIGNED_OUT }));
  return Object.fromEntries(Object.entries(api).map(([verb, call]) => [verb, bound(call)]));
}

/** Each page of a list in turn. `pageAt` takes a cursor. */
export async function* pages(pageAt) {
  let cursor = null;
  do {
    const page = await pageAt(cursor);
    yield page;
    cursor = page.next_cursor;
  } while (cursor);
}

/** Null for what has been erased. */
export function unlessGone(promise) {
  return promise.catch((error) => {
    if (error.status !== 404) throw error;
    return null;
  });
}
