// Writes generated/protocol.d.ts from the server's OpenAPI document: each schema under its own
// name, and `Operations`, which has the route, the request and the reply of each use case.
import "./routes.js";
import "./rules.js";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";
import { python } from "./interpreter.js";

const printed = execFileSync(python, ["-m", "barbu.server.http.openapi"], { encoding: "utf8" });

/** The library would make a type of every `title`, and knows only the older spelling of tuples. */
function simplified(_key, schema) {
  if (typeof schema?.title === "string") delete schema.title;
  if (schema?.$ref) return { $ref: schema.$ref.replace("components/schemas", "$defs") };
  if (schema?.prefixItems) return { ...schema, items: schema.prefixItems };
  if (schema?.type === "array") return { type: "array", items: schema.items };
  return schema;
}

const object = (properties, required = Object.keys(properties)) => ({
  type: "object",
  properties,
  required,
});

function contentOf({ content }) {
  if (!content) return { tsType: "null" };
  return content["application/json"]?.schema ?? { tsType: "Blob" };
}

function describe(route, { parameters = [], requestBody, responses }) {
  const body = requestBody
    ? [{ name: "body", required: true, schema: contentOf(requestBody) }]
    : [];
  const taken = [...parameters.filter((each) => ["path", "query"].includes(each.in)), ...body];
  const request = object(
    Object.fromEntries(taken.map(({ name, schema }) => [name, schema])),
    taken.filter(({ required }) => required).map(({ name }) => name),
  );
  const [, success] = Object.entries(responses).find(([status]) => status.startsWith("2"));
  return object({ route: { const: route }, request, reply: contentOf(success) });
}

const { paths, components } = JSON.parse(printed, simplified);
const operations = Object.entries(paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => [
    operation.operationId.replace(/_(.)/g, (_, letter) => letter.toUpperCase()),
    describe(`${method.toUpperCase()} ${path}`, operation),
  ]),
);
const schema = { ...object(Object.fromEntries(operations)), $defs: components.schemas };
const options = { additionalProperties: false, unreachableDefinitions: true };
mkdirSync("generated", { recursive: true });
writeFileSync("generated/protocol.d.ts", await compile(schema, "Operations", options));
