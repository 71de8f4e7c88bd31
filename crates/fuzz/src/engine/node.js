// Reads one program a line from stdin, runs it in a new realm, and answers with its transcript.
// The text of host.js is the first argument.
"use strict";
const readline = require("node:readline");
const { setImmediate: drainJobs } = require("node:timers/promises");
const vm = require("node:vm");

const host = vm.runInThisContext(process.argv[1]);

// The one module that a program can import. It imports the program back, and uses its exports before it has run.
const CYCLE = `
  import * as main from "main";
  export let count = 0;
  export default function bump() { return ++count; }
  for (const name of Reflect.ownKeys(main)) call(() => (typeof main[name] === "function" ? main[name](2, 3) : main[name]));
`;

async function runScript(realm, text, names) {
  try {
    host.completed(vm.runInContext(text, realm, { displayErrors: false }));
  } catch (error) {
    host.threw(error);
  }
  await drainJobs();
  host.inspectScript(names);
}

async function runModule(realm, text) {
  let module;
  try {
    module = new vm.SourceTextModule(text, { context: realm });
    const importable = new Map([
      ["main", module],
      ["cycle", new vm.SourceTextModule(CYCLE, { context: realm })],
    ]);
    await module.link((specifier) => importable.get(specifier));
  } catch (error) {
    host.threw(error);
    return;
  }
  module.evaluate().catch(() => {});
  await drainJobs();
  if (module.status === "errored") host.threw(module.error);
  host.inspectModule(module.namespace);
}

async function serve() {
  console.log("ready");
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const { text, module, names } = JSON.parse(line);
    const realm = vm.createContext(vm.constants.DONT_CONTEXTIFY);
    host.begin(realm, text);
    await (module ? runModule(realm, text) : runScript(realm, text, names));
    await drainJobs();
    console.log(JSON.stringify(host.end()));
  }
}

// Programs leave promises rejected on purpose.
process.on("unhandledRejection", () => {});
if (Error.isError) {
  serve().catch((error) => {
    console.error(error);
    process.exit(1);
  });
}
