// Runs each case on standard input in a fresh realm. Prints 1 if it passes, 0 if it fails, and t if it runs out of time.
import fs from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import vm from "node:vm";
import { moduleFile } from "./cases.mjs";

const suite = process.argv[2];
const LIMITS = { timeout: 5000 };
process.on("unhandledRejection", () => {});

/** Loading a module takes only microtasks here, so after one turn of the event loop a test has done all it ever will. */
const settle = () => new Promise(setImmediate);

/** The modules of one case, each made once. They are known by their paths in the suite. */
function loader(context, { files, texts }) {
  const modules = new Map();
  const evaluations = new Map();
  let linking = Promise.resolve();

  function create(test, type) {
    if (type === "json") {
      const value = vm.runInContext("JSON", context).parse(fs.readFileSync(path.join(suite, "test", test), "utf8"));
      return new vm.SyntheticModule(["default"], function () { this.setExport("default", value); }, { context });
    }
    const importModuleDynamically = (specifier, _, attributes) => evaluate(resolve(specifier, { identifier: test }, { attributes }));
    return new vm.SourceTextModule(texts[files.indexOf(moduleFile(test))], { context, identifier: test, importModuleDynamically });
  }

  function resolve(specifier, importer, { attributes }) {
    const test = path.join(path.dirname(importer.identifier), specifier);
    if (!modules.has(test)) modules.set(test, create(test, attributes.type));
    return modules.get(test);
  }

  async function evaluate(module) {
    if (!evaluations.has(module)) {
      // Node cannot link two graphs that overlap at the same time.
      const linked = linking.then(() => module.status === "unlinked" && module.link(resolve));
      linking = linked.catch(() => {});
      evaluations.set(module, linked.then(() => module.evaluate(LIMITS)));
    }
    await evaluations.get(module);
    return module;
  }

  return (importer, specifier, attributes = {}) => evaluate(resolve(specifier, { identifier: importer }, { attributes }));
}

async function execute(testCase, context) {
  const { test, files: [file], texts: [code], harness, phase } = testCase;
  const isModule = file.endsWith(".mjs");
  if (phase === "parse") {
    new (isModule ? vm.SourceTextModule : vm.Script)(code);
    return;
  }
  const load = loader(context, testCase);
  for (const name of harness) vm.runInContext(fs.readFileSync(path.join(suite, "harness", name), "utf8"), context);
  if (isModule) {
    await load(test, `./${path.basename(test)}`);
  } else {
    const importModuleDynamically = testCase.loadsModules ? (specifier, _, attributes) => load(test, specifier, attributes) : undefined;
    vm.runInContext(code, context, { ...LIMITS, importModuleDynamically });
  }
}

async function verdict(testCase) {
  // A realm with its own microtask queue is covered by the time limit, but cannot wait for the loader.
  const context = vm.createContext(vm.constants.DONT_CONTEXTIFY, testCase.loadsModules ? {} : { microtaskMode: "afterEvaluate" });
  let reported = testCase.isAsync ? "pending" : "pass";
  context.$DONE = (error) => { reported = error || reported === "fail" ? "fail" : "pass"; };
  context.$262 = { global: context, evalScript: (code) => vm.runInContext(code, context) };
  let ending;
  execute(testCase, context).then(() => { ending = {}; }, (error) => { ending = { threw: true, error }; });
  await settle();
  if (ending?.error?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return "t";
  const passed = testCase.error ? ending?.error?.constructor?.name === testCase.error : ending && !ending.threw && reported === "pass";
  return passed ? "1" : "0";
}

for (const line of (await text(process.stdin)).split("\n")) fs.writeSync(1, await verdict(JSON.parse(line)));
