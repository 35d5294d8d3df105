// Holds replies and events against V8's published schema, in its last version with the type profile.
import { createRequire } from "node:module";

const { domains } = createRequire(import.meta.url)("devtools-protocol/json/js_protocol.json");
// Node sends these too, and DevTools needs them, though the schema lacks them.
const NODE_OWN_VALUES = ["Break on start", "internal#entry", "internal#location"];
const isOfType = {
  any: () => true,
  array: Array.isArray,
  boolean: (value) => typeof value === "boolean",
  integer: Number.isInteger,
  number: (value) => typeof value === "number",
  object: (value) => typeof value === "object" && value !== null && !Array.isArray(value),
  string: (value) => typeof value === "string",
};

function lookUp(list, key, qualified, home) {
  const [name, domain = home] = qualified.split(".").reverse();
  return { domain, found: domains.find((entry) => entry.domain === domain)?.[list]?.find((item) => item[key] === name) };
}

function valueFaults(description, value, domain, where) {
  if (description.$ref) {
    const type = lookUp("types", "id", description.$ref, domain);
    return valueFaults(type.found, value, type.domain, where);
  }
  if (!isOfType[description.type](value)) return [`${where} is no ${description.type}`];
  if (description.enum && ![...description.enum, ...NODE_OWN_VALUES].includes(value)) return [`${where} is ${value}`];
  if (description.items) return value.flatMap((item) => valueFaults(description.items, item, domain, `${where}[]`));
  return description.properties ? memberFaults(description.properties, value, domain, where) : [];
}

function memberFaults(members, object, domain, where) {
  const unknown = Object.keys(object).filter((key) => !members.some(({ name }) => name === key));
  return [
    ...unknown.map((key) => `${where}.${key} is not in the schema`),
    ...members.flatMap((member) => {
      if (member.name in object) return valueFaults(member, object[member.name], domain, `${where}.${member.name}`);
      return member.optional ? [] : [`${where}.${member.name} is missing`];
    }),
  ];
}

/** How a command's result (`kind` "commands") or an event's parameters ("events") break the schema. */
export function schemaFaults(kind, method, payload) {
  const { domain, found } = lookUp(kind, "name", method);
  if (domain === "Feedback") return []; // Our own, which has a JSON Schema.
  if (domain === "NodeRuntime" || domain === "Network") return []; // Node's own, which V8's schema lacks.
  if (!found) return [`${method} is not in the schema`];
  return memberFaults((kind === "commands" ? found.returns : found.parameters) ?? [], payload, domain, method);
}
