// Reading the JSON Schemas of an OpenAPI document.

const nameOf = ($ref) => $ref.split("/").pop();

export const resolved = (spec, schema) => (schema.$ref ? spec.components.schemas[nameOf(schema.$ref)] : schema);

export function typeOf(schema) {
  if (schema.$ref)
    return nameOf(schema.$ref)
      .replace(/^Page_(\w+)_$/, "Page of $1")
      .replace(/^.*__/, "");
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" or ");
  if (schema.enum) return schema.enum.join(" or ");
  if (schema.type === "array") return `list of ${typeOf(schema.items ?? {})}`;
  if (schema.maximum != null) return `${schema.type}, ${schema.minimum ?? 0} to ${schema.maximum}`;
  return schema.format ?? schema.type ?? "any";
}

/** An object's fields. Those of the objects in one of its lists follow, as `events[].title`. */
export function fieldsOf(spec, schema, { nested = false } = {}) {
  const { properties = {}, required = [] } = resolved(spec, schema);
  return Object.entries(properties).flatMap(([name, field]) => {
    const items = (field.anyOf?.[0] ?? field).items;
    const inner = nested && items?.$ref ? fieldsOf(spec, items) : [];
    const own = { name, schema: field, required: required.includes(name) };
    return [own, ...inner.map((one) => ({ ...one, name: `${name}[].${one.name}` }))];
  });
}
