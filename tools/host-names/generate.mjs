// Writes the names of the host's members, which `--assume whole-program` leaves alone.
// Run it here on Node 24: `npm install --no-package-lock && node generate.mjs`.
import fs from "node:fs";
import { builtinModules, createRequire } from "node:module";
import path from "node:path";
import idl from "@webref/idl";
import ts from "typescript";

const require = createRequire(import.meta.url);
const OUTPUT = new URL("../../crates/analysis/src/members/host-names.txt", import.meta.url);
const HEADER = `# Made by tools/host-names. The names are those of the Web IDL that the W3C's webref collects (MIT licence), of
# TypeScript's libraries for ECMAScript and Intl (Apache 2.0), of @types/node (MIT), and of Node itself.
# A star marks a name that the host may look up on an object that it is given.
`;

/** The hooks of custom elements and worklets, which the standards define in prose. */
const HOOKS = `adoptedCallback attributeChangedCallback connectedCallback connectedMoveCallback disabledFeatures
  disconnectedCallback formAssociated formAssociatedCallback formDisabledCallback formResetCallback
  formStateRestoreCallback observedAttributes animate childInputProperties contextOptions inputArguments inputProperties
  intrinsicSizes layout layoutOptions paint parameterDescriptors process`.split(/\s+/);

const sought = new Set(HOOKS);
const provided = new Set();

function addWebIdl(definition) {
  const isGiven = definition.type === "dictionary" || definition.type === "callback interface";
  provided.add(definition.name);
  for (const { name } of definition.members ?? []) (isGiven ? sought : provided).add(name);
}

/** An interface describes what any object may be asked for. So does a class that others imitate, such as a stream. */
function addDeclarations(file) {
  const isImitated = /^(stream|events)\.d\.ts$/.test(path.basename(file));
  const visit = (node) => {
    if (ts.isTypeElement(node) || (isImitated && ts.isClassElement(node))) sought.add(node.name?.text);
    else if (!ts.isParameter(node) && !ts.isTypeParameterDeclaration(node)) provided.add(node.name?.text);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, fs.readFileSync(file, "utf8"), ts.ScriptTarget.Latest));
}

/** Getters are not run. */
function addReachable(object, seen) {
  if (Object(object) !== object || seen.has(object)) return;
  seen.add(object);
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(object))) {
    provided.add(name);
    if (!["env", "_cache", "_pathCache", "config"].includes(name)) addReachable(value, seen);
  }
  addReachable(Object.getPrototypeOf(object), seen);
}

const filesIn = (folder, pattern) =>
  fs.readdirSync(folder, { recursive: true }).filter((name) => pattern.test(name)).map((name) => path.join(folder, name));

Object.values(await idl.parseAll()).flat().forEach(addWebIdl);
filesIn(path.dirname(require.resolve("typescript")), /^lib\.(es|decorators).*\.d\.ts$/).forEach(addDeclarations);
filesIn(path.dirname(require.resolve("@types/node/package.json")), /^(?!inspector).*\.d\.ts$/).forEach(addDeclarations);
addReachable([globalThis, ...builtinModules.map((name) => process.getBuiltinModule(name))], new Set());

const names = [...new Set([...sought, ...provided])].filter((name) => name && /^[a-z_$][\w$]*$/i.test(name)).sort();
fs.writeFileSync(OUTPUT, HEADER + names.map((name) => `${name}${sought.has(name) ? "*" : ""}\n`).join(""));
