// Lints the npm package and our tooling. Programs that are input to the compiler are left as they were written.
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig([
  { ignores: ["target/", "npm/dist/", "crates/*/tests/", "tests/", "examples/", "bench/react-native/", "bench/workloads/{apps,libraries}/", "bench/web/apps/"] },
  js.configs.recommended,
  { files: ["crates/fuzz/src/engine/*.js"], languageOptions: { sourceType: "commonjs" } },
  { languageOptions: { globals: globals.nodeBuiltin }, rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["crates/profile/src/probes/**/*.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" }, rules: { "no-var": "off", "no-unused-vars": ["error", { caughtErrors: "none" }] } },
  { files: ["bench/react-app/src/*", "bench/checks/applications/**/*.{js,mjs}"], languageOptions: { globals: globals.browser } },
  { files: ["**/*.jsx"], languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } } },
  { files: ["npm/test/site/*.js", "npm/test/{browser,builds,plugins}.test.mjs"], languageOptions: { globals: globals.browser } },
  {
    files: ["npm/src/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
]);
