// A command line for each route.

import { resolved } from "./schemas.js";

export function exampleOf(spec, { requestBody }) {
  const schema = requestBody?.content["application/json"]?.schema;
  return schema && (resolved(spec, schema).examples?.[0] ?? {});
}

export function curl({ method, path, security, requestBody }, example) {
  const url = path.replace("{user}", "me").replace(/\{(\w+)\}/g, (_, name) => `$${name.toUpperCase()}`);
  const body = example && JSON.stringify(example, null, 2).replaceAll("'", "'\\''").replaceAll("\n", "\n  ");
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
