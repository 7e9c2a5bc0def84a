// Writes the SDK's schemas to the file named, given the server's OpenAPI document on standard input.
// It takes only the schemas that the SDK names, so most changes to the API leave the file alone.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { json } from "node:stream/consumers";

import openapiTS, { astToString } from "openapi-typescript";
import { format } from "prettier";

const HEADER = "// Made by `npm run generate` from the server's OpenAPI document. Do not edit.\n\n";

// The known values of these fields are left out, because they change with every new game or format.
const REGISTERED = ["id", "game", "category"];

const { openapi, info, components } = await json(process.stdin);
const schemas = {};

// Each game has a table schema of its own, and those of one kind are alike. The first stands for all.
const { table } = components.schemas.State.properties;
table.anyOf = table.anyOf.filter(({ $ref }) => !$ref.endsWith("/UnknownTable"));
const shapes = table.anyOf.map(({ $ref }) =>
  JSON.stringify(components.schemas[$ref.split("/").at(-1)].properties),
);
table.anyOf = table.anyOf.filter((_, at) => shapes.indexOf(shapes[at]) === at);

function include(name) {
  if (name in schemas) return;
  const schema = (schemas[name] = components.schemas[name]);
  if (!schema) throw new Error(`The OpenAPI document has no schema called ${name}.`);
  delete schema.allOf; // The choice between games: the SDK knows only their kinds.
  for (const [field, about] of Object.entries(schema.properties ?? {})) {
    if (REGISTERED.includes(field)) about.description = about.description.split(" So far:")[0];
  }
  for (const [, used] of JSON.stringify(schema).matchAll(/#\/components\/schemas\/(\w+)/g)) {
    include(used);
  }
}

const sdk = new URL("dicehall_web/sdk/", import.meta.url);
for (const file of readdirSync(sdk).filter((name) => name.endsWith(".mjs"))) {
  const source = readFileSync(new URL(file, sdk), "utf8");
  for (const [, name] of source.matchAll(/Schemas\["(\w+)"\]/g)) include(name);
}

const document = { openapi, info, paths: {}, components: { schemas } };
const source = astToString(await openapiTS(document, { alphabetize: true }));
writeFileSync(
  process.argv[2],
  await format(HEADER + source, { parser: "typescript", printWidth: 100 }),
);
