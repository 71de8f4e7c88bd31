// Lints our tooling. Programs that are input to the compiler are left as they were written.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "crates/*/tests/", "tests/", "examples/", "bench/kernels/", "bench/apps-rewritten/", "bench/workloads/{apps,libraries}/"] },
  js.configs.recommended,
  { files: ["crates/fuzz/src/engine/*.js"], languageOptions: { sourceType: "commonjs" } },
  { languageOptions: { globals: globals.nodeBuiltin }, rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["crates/core/src/probes/*.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" }, rules: { "no-var": "off" } },
];
