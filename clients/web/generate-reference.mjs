// Prints the JavaScript SDK's reference, from the signatures that the compiler sees in it.

import { fileURLToPath } from "node:url";

import { format } from "prettier";
import ts from "typescript";

const INTRODUCTION = `# The JavaScript SDK's reference

\`npm run reference\` makes this page from the SDK's source. [The SDK's page](javascript-sdk.md)
has examples. \`Schemas["NAME"]\` is the schema of that name at a server's \`/docs\`.`;

const entry = fileURLToPath(new URL("dicehall_web/sdk/dicehall.mjs", import.meta.url));
const program = ts.createProgram([entry], {
  allowJs: true,
  strict: true,
  declaration: true,
  emitDeclarationOnly: true,
  skipLibCheck: true,
  target: ts.ScriptTarget.ES2023,
  module: ts.ModuleKind.NodeNext,
  lib: ["lib.es2023.d.ts", "lib.dom.d.ts"],
  types: [],
});

/** Every exported declaration of the SDK's modules, by name. */
const declared = new Map();
let exported = [];
program.emit(undefined, (name, text) => {
  const { statements } = ts.createSourceFile(name, text, ts.ScriptTarget.Latest, true);
  for (const node of statements) if (node.name) declared.set(node.name.text, node);
  if (!name.endsWith("/dicehall.d.mts")) return;
  exported = statements.flatMap((node) => node.exportClause?.elements ?? []);
});

/** The words of a declaration's comment, without the tags that its signature repeats. */
function comment(node) {
  const doc = node.jsDoc?.at(-1);
  const notes = (doc?.tags ?? [])
    .filter((tag) => tag.comment && tag.name)
    .map((tag) => `\`${tag.name.getText()}\`: ${ts.getTextOfJSDocComment(tag.comment)}`);
  const lines = [ts.getTextOfJSDocComment(doc?.comment), ...notes].filter(Boolean).join("\n");
  return lines && `${lines.replace(/^/gm, "// ")}\n`;
}

const signature = (node) =>
  node
    .getText()
    .replace(/^export (declare )?/, "")
    .replace(/ \| undefined;/g, ";")
    .replace(/import\("[^"]+"\)\./g, "")
    .replace(/\/\*\*([^]*?)\*\//g, (_, words) => `// ${words.replace(/\s*\*\s|\s+/g, " ").trim()}`);

function written(node) {
  if (!ts.isClassDeclaration(node)) return comment(node) + signature(node);
  const heritage = node.heritageClauses?.map((clause) => clause.getText()).join(" ") ?? "";
  const members = node.members.filter(({ name }) => !name || !ts.isPrivateIdentifier(name));
  const body = members.map((member) => comment(member) + signature(member)).join("\n\n");
  return `${comment(node)}declare class ${node.name.text} ${heritage} {\n${body}\n}`;
}

// What the module exports, and then whatever those declarations name.
const wanted = new Set(exported.map((each) => each.name.text));
const [sections, types] = [[], []];
for (const name of wanted) {
  const node = declared.get(name);
  const source = written(node);
  for (const [word] of source.replace(/\/\/.*|"\w+"/g, "").matchAll(/\b[A-Z]\w+/g)) {
    if (declared.has(word)) wanted.add(word);
  }
  if (ts.isTypeAliasDeclaration(node)) types.push(source);
  else sections.push([`\`${name}\``, source]);
}
sections.push(["Types", types.join("\n\n")]);

console.log(INTRODUCTION);
for (const [heading, source] of sections) {
  const code = await format(source, { parser: "typescript", printWidth: 100 });
  console.log(`\n## ${heading}\n\n\`\`\`ts\n${code}\`\`\``);
}
