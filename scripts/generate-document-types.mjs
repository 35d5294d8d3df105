// Prints clients/npm/document.d.ts: the profile's JSON Schema as TypeScript.
import fs from "node:fs";

/** @typedef {Record<string, any>} Schema */

/** @type {Schema} */
const schema = JSON.parse(fs.readFileSync(new URL("../docs/profile.schema.json", import.meta.url), "utf8"));

/**
 * @param {Schema} node
 * @param {string} indent Of the line that it starts on.
 * @returns {string}
 */
function typeOf(node, indent) {
  if (node.$ref) {
    const name = node.$ref.split("/").at(-1);
    return schema.definitions[name].properties ? interfaceName(name) : typeOf(schema.definitions[name], indent);
  }
  if ("const" in node || node.enum) return (node.enum ?? [node.const]).map((item) => JSON.stringify(item)).join(" | ");
  if (Array.isArray(node.items)) return `[${node.items.map((item) => typeOf(item, indent)).join(", ")}]`;
  if (node.items) return `${typeOf(node.items, indent)}[]`;
  if (!node.properties) return node.type === "integer" ? "number" : node.type;
  const members = Object.entries(node.properties).flatMap(([key, member]) => [
    ...commentOf(member),
    `${key}${node.required.includes(key) ? "" : "?"}: ${typeOf(member, `${indent}  `)};`,
  ]);
  return `{\n${members.map((line) => `${indent}  ${line}\n`).join("")}${indent}}`;
}

/**
 * @param {string} name Of a definition, or empty for the document.
 * @returns {string}
 */
function interfaceName(name) {
  return `Profile${name.replace(/^./, (letter) => letter.toUpperCase())}`;
}

/**
 * @param {Schema} node
 * @returns {string[]} One line, or none.
 */
function commentOf(node) {
  const description = node.description ?? schema.definitions[node.$ref?.split("/").at(-1)]?.description;
  return description ? [`/** ${description} */`] : [];
}

console.log("// Made from docs/profile.schema.json by scripts/generate-document-types.mjs.");
for (const [name, node] of Object.entries({ "": schema, ...schema.definitions })) {
  if (!node.properties) continue;
  console.log(["", ...commentOf(node), `export interface ${interfaceName(name)} ${typeOf(node, "")}`].join("\n"));
}
