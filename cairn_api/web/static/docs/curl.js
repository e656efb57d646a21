// A command line for each route.

import { resolved } from "./schemas.js";

export function exampleOf(spec, { requestBody }) {
  const schema = requestBody?.content["application/json"]?.schema;
  return schema && (resolved(spec, schema).examples?.[0] ?? {});
}

export function curl({ method, path, security, requestBody }, example) {
  const url = path.replace("{user}", "me").replace(/\{(\w+)\}/g, (_, name) => `$${name.toUpperCase()}`);
  const json = example && JSON.stringify(example.refs ? { ...example, refs: ["$REF"] } : example, null, 2);
  const body = json
    ?.replaceAll("'", "'\\''")
    .replaceAll("\n", "\n  ")
    .replace("$REF", () => `'"$REF"'`);
  return [
    `curl ${method === "get" ? "" : `-X ${method.toUpperCase()} `}"$CAIRN${url}"`,
    security && '-H "Authorization: Bearer $TOKEN"',
    body && '-H "Content-Type: application/json"',
    body && `-d '${body}'`,
    requestBody?.content["multipart/form-data"] && "-F file=@journal.json",
  ]
    .filter(Boolean)
    .join(" \\\n  ");
}

const ORIGINS = {
  REF: "the `ref` of a match from `POST /forget/preview`",
  ENTRY_ID: "an `id` from `GET /entries`",
  CELL_ID: "an `id` from `GET /cells`",
  NOTICE_ID: "an `id` from `GET /notices`",
  PERSON_ID: "an `id` from `GET /people`",
  TOKEN_ID: "an `id` from `GET /tokens`",
};

/** A line never picks an id by itself, since pasting it could then erase something real. */
export const needsOf = (line) =>
  Object.entries(ORIGINS)
    .filter(([name]) => line.includes(`$${name}`))
    .map(([name, origin]) => `First set \`${name}\` to ${origin}.`);
