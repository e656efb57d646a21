// /openapi.json, to be read.

import { h } from "../dom.js";
import { capital } from "../format.js";
import { brand, button, failure } from "../parts/controls.js";
import { curl, exampleOf, needsOf } from "./curl.js";
import { fieldsOf, typeOf } from "./schemas.js";

const UNDER_USER = "/v1/users/{user}";

const prose = (text = "") => text.split("`").map((part, at) => (at % 2 ? h("code", part) : part));
const paragraphs = (text = "") => text.split("\n\n").map((part) => part && h("p", prose(part)));
const part = (title, ...content) => h("section", h("h4", title), content);

function copyable(line) {
  const text = h("pre", { tabindex: 0 }, line);
  const copy = button(
    "Copy",
    async () => {
      getSelection().selectAllChildren(text); // without TLS a browser has no clipboard to write to, and this is left
      await navigator.clipboard?.writeText(line);
      copy.textContent = navigator.clipboard ? "Copied" : "Selected";
    },
    "plain",
  );
  return [needsOf(line).map((need) => h("p.muted", prose(need))), h("div.copyable", text, copy)];
}

function table(fields) {
  const row = ({ name, required, schema, description = schema.description }) =>
    h(
      "tr",
      h("th", { scope: "row" }, h("code", name), required && h("small", "required")),
      h("td.muted", typeOf(schema), schema.default != null && h("small", `default ${JSON.stringify(schema.default)}`)),
      h("td", prose(description)),
    );
  return fields.length > 0 && h("table", h("tbody", fields.map(row)));
}

function operationOf(spec, operation) {
  const { method, path, operationId, description, parameters = [], requestBody, responses } = operation;
  const body = requestBody?.content["application/json"]?.schema;
  const example = exampleOf(spec, operation);
  const successes = Object.entries(responses).filter(([status]) => status < 300);
  const reply = successes.map(([, { content }]) => content?.["application/json"]?.schema).find(Boolean);
  const own = parameters.filter(({ name }) => name !== "user");
  const statuses = successes.map(([status, { description }]) =>
    h("p", h("b", status), " ", description === "Successful Response" ? "Done" : prose(description)),
  );
  return h(
    "article.card.stack",
    { id: operationId },
    h("h3", h(`span.method.${method}`, method.toUpperCase()), " ", h("span.path", path)),
    paragraphs(description),
    own.length > 0 && part("Parameters", table(own)),
    body && part("Body", table(fieldsOf(spec, body, { nested: true }))),
    part("Example", copyable(curl(operation, example))),
    h("details", h("summary", `Gives ${reply ? typeOf(reply) : "a file"}`), statuses, reply && shape(spec, reply)),
  );
}

/** A reply's fields, and then those of each record inside it. */
function shape(spec, reply) {
  const names = new Set();
  const collect = (schema) => {
    for (const [, name] of JSON.stringify(schema).matchAll(/#\/components\/schemas\/([^"]+)/g)) {
      if (!names.has(name) && names.add(name)) collect(spec.components.schemas[name]);
    }
  };
  collect(reply);
  return [...names].map((name) => {
    const schema = spec.components.schemas[name];
    const fields = fieldsOf(spec, schema).map((field) => ({ ...field, required: false }));
    return part(typeOf({ $ref: name }), paragraphs(schema.description), table(fields));
  });
}

function errors(operations) {
  const replies = new Map(operations.flatMap(({ responses }) => Object.entries(responses)).reverse());
  const failures = [...replies].filter(([status]) => status >= 400).sort();
  const rows = failures.map(([status, { description }]) =>
    h("tr", h("th", { scope: "row" }, status), h("td", description)),
  );
  return h("section.stack", { id: "errors" }, h("h2", "Errors"), h("div.card", h("table", h("tbody", rows))));
}

function page(spec) {
  const operations = Object.entries(spec.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ ...operation, method, path })),
  );
  const groups = [...Map.groupBy(operations, ({ tags }) => capital(tags?.[0] ?? "Other"))];
  const link = ({ method, path, operationId }) =>
    h(
      "a",
      { href: `#${operationId}` },
      h(`span.method.${method}`, method.toUpperCase()),
      path.replace(UNDER_USER, "") || path,
    );
  const setup = `export CAIRN=${new URL(".", location).href.slice(0, -1)}\nexport TOKEN=…  # from: cairn token`;
  return [
    h(
      "nav",
      { "aria-label": "Routes" },
      brand("./"),
      groups.map(([tag, own]) => h("div", h("b", tag), own.map(link))),
      h("a", { href: "#errors" }, "Errors"),
    ),
    h(
      "main",
      h(
        "header.stack",
        h("h1", "The HTTP API"),
        paragraphs(spec.info.description),
        h(
          "p.muted",
          `Version ${spec.info.version}. For tools, there is `,
          h("a", { href: "openapi.json" }, "openapi.json"),
          ".",
        ),
        copyable(setup),
      ),
      groups.map(([tag, own]) =>
        h(
          "section.stack",
          h("h2", tag),
          own.map((one) => operationOf(spec, one)),
        ),
      ),
      errors(operations),
    ),
  ];
}

try {
  document.body.append(...page(await (await fetch("openapi.json")).json()));
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
} catch (error) {
  document.body.append(failure(error));
}
