// Prints what AsyncAPI's own parser has against each document named, as a list of lists.
import { readFile } from "node:fs/promises";
import { DiagnosticSeverity, Parser } from "@asyncapi/parser";

const parser = new Parser();
const verdicts = [];
for (const file of process.argv.slice(2)) {
  const diagnostics = await parser.validate(await readFile(file, "utf8"));
  const faults = diagnostics.filter(({ severity }) => severity <= DiagnosticSeverity.Warning);
  verdicts.push(faults.map(({ path, message }) => `${path.join(".")}: ${message}`));
}
console.log(JSON.stringify(verdicts));
