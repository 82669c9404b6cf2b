// Turns the JSON Schema of evenhand-api into src/generated/api.ts. `cargo xtask dist js` runs this.

import { readFileSync, writeFileSync } from "node:fs";

import { compile } from "json-schema-to-typescript";

/** Restates one part of the schema in the form from which the generator makes the plainest type. */
function restated(_key, part) {
  // The generator would copy a type, under a numbered name, for each field that describes it.
  if (part?.$ref) return { description: part.description, tsType: part.$ref.split("/").at(-1) };
  if (!part?.properties) return part;
  for (const [name, field] of Object.entries(part.properties)) {
    if (!part.required?.includes(name)) dropNull(field);
    // The generator would take a field that may hold anything for an object.
    if (Object.keys(field).join() === "description") field.tsType = "unknown";
  }
  // The generator would leave out the fields that the variants share.
  const { description, oneOf, ...shared } = part;
  return oneOf ? { description, allOf: [shared, { oneOf }] } : part;
}

/** A field that may be left out is never given as `null`. */
function dropNull(field) {
  if (Array.isArray(field.type)) field.type = field.type.filter((type) => type !== "null");
  if (field.anyOf) field.anyOf = field.anyOf.filter(({ type }) => type !== "null");
}

const schema = JSON.parse(readFileSync("src/generated/schema.json", "utf8"), restated);
const options = {
  additionalProperties: false,
  bannerComment: "",
  declareExternallyReferenced: false,
};
const types = Object.entries(schema.$defs).map(([name, type]) => compile(type, name, options));
writeFileSync("src/generated/api.ts", (await Promise.all(types)).join("\n"));
