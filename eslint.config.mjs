import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const unusedVariables = ["error", { argsIgnorePattern: "^_", varsIgnorePattern: "^_", ignoreRestSiblings: true }];

export default [
  // The cases are inputs: their offsets and oddities are what is tested.
  { ignores: ["build/", "**/node_modules/", "tests/**/*-cases/", "tests/**/fixtures/", "tests/workloads/"] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: "latest", globals: globals.node },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-empty": ["error", { allowEmptyCatch: true }],
      "no-unused-vars": unusedVariables,
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
    },
  },
  { files: ["**/*.js", "**/*.cjs"], languageOptions: { sourceType: "commonjs" } },
  {
    // Node's modules declare what the host then makes global, and get their native half from `binding`.
    files: ["runtime/node/**/*.js"],
    languageOptions: { globals: { binding: "readonly" } },
    rules: { "no-redeclare": ["error", { builtinGlobals: false }], "no-control-regex": "off" },
  },
  {
    // These scripts test the language's odd corners, which is what most rules forbid.
    files: ["tests/scripts/**"],
    languageOptions: { globals: { gc: "readonly" } },
    rules: {
      ...Object.fromEntries(Object.keys(js.configs.recommended.rules).map((rule) => [rule, "off"])),
      eqeqeq: "off",
      "no-var": "off",
      "prefer-const": "off",
      "no-debugger": "error",
      "no-dupe-else-if": "error",
      "no-unexpected-multiline": "error",
    },
  },
  { files: ["clients/web/**", "tests/web/**"], languageOptions: { globals: globals.browser } },
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts", "**/*.mts"] })),
  { files: ["**/*.ts", "**/*.mts"], rules: { "@typescript-eslint/no-unused-vars": unusedVariables } },
];
