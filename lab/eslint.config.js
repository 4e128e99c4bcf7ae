import js from "@eslint/js";
import globals from "globals";

// File names, values and error text come from users. With no way to turn a string into markup or
// code, the page cannot take one of them for either.
const message = "This parses a string as markup. Build nodes, and give them text.";
const markupSinks = [
  "innerHTML",
  "outerHTML",
  "insertAdjacentHTML",
  "setHTML",
  "setHTMLUnsafe",
  "parseHTMLUnsafe",
  "createContextualFragment",
  "parseFromString",
  "srcdoc",
];
const network = ["fetch", "XMLHttpRequest", "WebSocket", "EventSource", "Worker"];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    linterOptions: { noInlineConfig: true },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-script-url": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-globals": [
        "error",
        ...network.map((name) => ({ name, message: "The page makes no request." })),
      ],
      "no-restricted-properties": [
        "error",
        { object: "document", property: "write", message },
        { object: "document", property: "writeln", message },
      ],
      // By name wherever it stands, so as to catch an object's key and a computed property too.
      "no-restricted-syntax": [
        "error",
        { selector: `Identifier[name=/^(${markupSinks.join("|")})$/]`, message },
        { selector: `Literal[value=/^(${markupSinks.join("|")})$/]`, message },
      ],
    },
  },
  // A cluster's page asks the driver that served it, and its policy allows no other request.
  { files: ["**/live.js"], rules: { "no-restricted-globals": "off" } },
];
