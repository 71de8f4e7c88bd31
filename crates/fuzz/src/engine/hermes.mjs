// Reads one script a line from stdin, and answers with its transcript on Hermes, or on Node if the request says
// `standard`. The arguments are the setup of Hermes and the text of host.js.
import readline from "node:readline";
import { setImmediate as drainJobs } from "node:timers/promises";
import vm from "node:vm";
import { lowerForHermes } from "../../../../bench/lib/engines.mjs";
import { hermesRunner } from "../../../../bench/lib/hermes.mjs";

const [setup, hostText] = process.argv.slice(2);
const run = hermesRunner(setup);
const host = vm.runInThisContext(hostText);

// Hermes has one realm, which the host shares with the program. As text, the host is spared the optimizer.
const BEFORE = `(function (print, setTimeout, quote) {
  var add = function (to, name, value) { if (!to[name]) Object.defineProperty(to, name, { value: value, writable: true, configurable: true }); };
  add(Error, "isError", function (value) { return value instanceof Error; });
  add(String.prototype, "toWellFormed", function () { return this.replace(/[\\ud800-\\udbff][\\udc00-\\udfff]|[\\ud800-\\udfff]/g, function (it) { return it[1] ? it : "\\ufffd"; }); });
  (0, eval)(${JSON.stringify(lowerForHermes(`globalThis.host = ${hostText}`))});
  var host = globalThis.host;
  // The promises of Hermes 0.12 take a turn of the timers for each job.
  var afterJobs = function (turns, then) { setTimeout(function () { turns ? afterJobs(turns - 1, then) : then(); }, 0); };
  host.finish = function () {
    afterJobs(50, function () {
      host.inspectModule({});
      afterJobs(50, function () { print(quote(host.end())); });
    });
  };
})(print, setTimeout, JSON.stringify);`;
const AFTER = "} catch (error) { host.threw(error); } host.finish();";

function onHermes(text) {
  const printed = run(text, `${BEFORE} host.begin(globalThis, ${JSON.stringify(text)}); try {`, AFTER);
  try {
    return JSON.parse(printed);
  } catch {
    return printed;
  }
}

/** On Hermes a script is the body of a function, so its completion value and its names are left out here too. */
async function onNode(text) {
  const realm = vm.createContext(vm.constants.DONT_CONTEXTIFY);
  host.begin(realm, text);
  try {
    vm.runInContext(text, realm, { displayErrors: false });
  } catch (error) {
    host.threw(error);
  }
  await drainJobs();
  host.inspectModule({});
  await drainJobs();
  return host.end();
}

// Programs leave promises rejected on purpose.
process.on("unhandledRejection", () => {});
console.log("ready");
for await (const line of readline.createInterface({ input: process.stdin })) {
  const { text, standard } = JSON.parse(line);
  console.log(JSON.stringify(standard ? await onNode(text) : onHermes(text)));
}
