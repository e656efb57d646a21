// Saving an entry so that it is safe to try again: a reply may be lost after the server has done the work.

import { apiOfOwner } from "../api.js";
import { settledZone } from "./zone.js";

const CHANGED_MEANWHILE =
  "This entry was changed elsewhere while you edited it, and saving could bring erased words back. " +
  "Copy what you need, and open it again.";

/** Every attempt goes under one `source_id`, so a second one updates the entry of the first. */
export function creating() {
  const api = apiOfOwner();
  const source_id = `page:${crypto.getRandomValues(new BigUint64Array(1))[0].toString(16)}`;
  return {
    async save(fields) {
      await settledZone();
      return api.post("/entries", { ...fields, source_id });
    },
    async withdraw() {
      for (const { id } of (await api.get("/entries", { source_id })).items) await api.delete(`/entries/${id}`);
    },
  };
}

/** A newer version is saved over only if its words are those that this editor read or sent. */
export function amending(entry) {
  const api = apiOfOwner();
  const path = `/entries/${entry.id}`;
  const [own, touched] = [[entry], new Set()];
  const isOwn = (now, name) => own.some((one) => String(one[name]).trim() === String(now[name]).trim());
  return {
    async save(fields, names) {
      for (const name of names) touched.add(name);
      const now = await api.get(path);
      if (["text", "tags"].some((name) => touched.has(name) && !isOwn(now, name))) throw new Error(CHANGED_MEANWHILE);
      own.push(fields);
      const change = Object.fromEntries([...touched].map((name) => [name, fields[name]]));
      return api.patch(path, { ...change, version: now.version });
    },
  };
}
