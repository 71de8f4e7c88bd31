// The module, compiled once for the process, and this thread's engine.
import { readFileSync } from "node:fs";
import { Engine } from "../engine.js";
import { system } from "./system.js";

let module: WebAssembly.Module | undefined;
let engine: Engine | undefined;

export function compiledModule(): WebAssembly.Module {
  return (module ??= new WebAssembly.Module(readFileSync(new URL("../burnish.wasm", import.meta.url))));
}

export function localEngine(): Engine {
  return (engine ??= new Engine(compiledModule(), system));
}
