import js from "@eslint/js";
import globals from "globals";

const PARSES_HTML = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "srcdoc"];

export default [
  { ignores: ["**/node_modules/", ".venv/", ".tools/", "dist/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { ignores: ["clients/web/dicehall_web/"], languageOptions: { globals: globals.node } },
  {
    files: ["clients/web/dicehall_web/sdk/**"],
    languageOptions: { globals: globals["shared-node-browser"] },
  },
  {
    files: ["clients/web/dicehall_web/static/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...PARSES_HTML.map((property) => ({ property, message: "Build nodes with h()." })),
      ],
    },
  },
];
