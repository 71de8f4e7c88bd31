// Runs each file of a JSON list on standard input, and writes the list of what each printed. Node loads those that use
// modules, and the rest run as scripts. A module that needs more than a turn of the event loop puts a promise in
// `globalThis.finished`.
import fs from "node:fs";
import { pathToFileURL } from "node:url";
import vm from "node:vm";

const show = (value) => (Object.is(value, -0) ? "-0" : String(value));
const outputs = [];
for (const file of JSON.parse(fs.readFileSync(0, "utf8"))) {
  let printed = "";
  console.log = (...all) => void (printed += `${all.map(show).join(" ")}\n`);
  try {
    const code = fs.readFileSync(file, "utf8");
    if (/\b(import|export|exports|require)\b/.test(code)) await import(pathToFileURL(file));
    else vm.runInNewContext(code, { console }, file);
    await globalThis.finished;
    await new Promise(setImmediate);
  } catch (error) {
    console.log("threw", String(error).split("\n")[0]);
  }
  outputs.push(printed);
  delete globalThis.finished;
  delete Reflect.metadata;
  delete Symbol.metadata;
}
process.stdout.write(JSON.stringify(outputs));
