// Writes the names of the host's members, which `--assume whole-program` leaves alone.
// Run it here on Node 24: `npm install --no-package-lock && node generate.mjs`.
import fs from "node:fs";
import { builtinModules, createRequire } from "node:module";
import path from "node:path";
import idl from "@webref/idl";
import ts from "typescript";

const require = createRequire(import.meta.url);
const OUTPUT = new URL("../../crates/analysis/src/builtins/host-names.txt", import.meta.url);
const HEADER = `# Made by tools/host-names. The names are those of the Web IDL that the W3C's webref collects (MIT licence), of
# TypeScript's libraries for ECMAScript and Intl (Apache 2.0), of @types/node (MIT), and of Node itself.
# Marks say what the host may do under a name: * call it on an object that it is given, ? read data from such an object,
# + call it on an instance of a class that extends one of its own.
`;

/** The hooks of the language, Node, custom elements and worklets, which are defined in prose. */
const HOOKS = `add addRequest join resolve set toISOString toJSON adoptedCallback attributeChangedCallback connectedCallback
  connectedMoveCallback disabledFeatures disconnectedCallback formAssociated formAssociatedCallback formDisabledCallback
  formResetCallback formStateRestoreCallback observedAttributes animate childInputProperties contextOptions inputArguments
  inputProperties intrinsicSizes layout layoutOptions paint parameterDescriptors process`.split(/\s+/);
/** The interfaces and classes that the host takes any object for. Others count if a function of Node takes them. */
const PROTOCOLS = /^(Object|RegExp|PromiseLike|(Async)?Iterator|ProxyHandler|PropertyDescriptor|ReadonlySetLike)$/;
const IMITATED_FILES = /^(stream|events)\.d\.ts$/;

const [known, called, read, overridable] = [new Set(), new Set(HOOKS), new Set(), new Set()];

function addWebIdl(definitions) {
  const callbacks = definitions.filter(({ type }) => type.startsWith("callback")).map(({ name }) => name);
  const aliases = new Map(definitions.filter(({ type }) => type === "typedef").map((it) => [it.name, it.idlType]));
  const mayBeFunction = ({ idlType }) =>
    Array.isArray(idlType)
      ? idlType.some(mayBeFunction)
      : ["any", "object", ...callbacks].includes(idlType) || (aliases.has(idlType) && mayBeFunction(aliases.get(idlType)));
  for (const { name, type, members = [] } of definitions) {
    known.add(name);
    for (const member of members) {
      if (type === "dictionary") (mayBeFunction(member.idlType) ? called : read).add(member.name);
      else (type === "callback interface" ? called : known).add(member.name);
    }
  }
}

const nodesIn = (node) => [node, ...node.getChildren().flatMap(nodesIn)];

function addDeclarations(files, takesObjects) {
  const parse = (file) => ts.createSourceFile(file, fs.readFileSync(file, "utf8"), ts.ScriptTarget.Latest, true);
  const nodes = files.map(parse).flatMap(nodesIn);
  const namesIn = (node) => nodesIn(node).filter(ts.isIdentifier).map(({ text }) => text);
  const taken = new Set(takesObjects ? nodes.filter(ts.isParameter).flatMap(namesIn) : []);
  const callbacks = new Set(["Function"]);
  for (const node of nodes.filter((it) => ts.isFunctionTypeNode(it) || ts.isCallSignatureDeclaration(it))) {
    callbacks.add(node.parent.name?.text);
  }
  const mayBeFunction = (node) =>
    ts.isFunctionTypeNode(node) || /^(any|unknown)$/.test(node.getText()) || (ts.isIdentifier(node) && callbacks.has(node.text));
  for (const node of nodes.filter((it) => it.name?.text && !ts.isParameter(it) && !ts.isTypeParameterDeclaration(it))) {
    const [name, owner] = [node.name.text, node.parent.name?.text];
    overridable.add(name);
    if (ts.isClassElement(node) || ts.isTypeElement(node)) {
      const isImitated = IMITATED_FILES.test(path.basename(node.getSourceFile().fileName)) || PROTOCOLS.test(owner);
      const isGiven = ts.isTypeElement(node) && (!owner || taken.has(owner) || node.questionToken);
      const isFunction = ts.isFunctionLike(node) || (node.type && nodesIn(node.type).some(mayBeFunction));
      if (isFunction && (isImitated || isGiven)) called.add(name);
      else if (!ts.isMethodSignature(node) && (isImitated || ts.isTypeElement(node))) read.add(name);
    }
  }
}

/** Getters are not run. */
function addReachable(object, seen) {
  if (Object(object) !== object || seen.has(object)) return;
  seen.add(object);
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(object))) {
    overridable.add(name);
    if (!["env", "_cache", "_pathCache", "config"].includes(name)) addReachable(value, seen);
  }
  addReachable(Object.getPrototypeOf(object), seen);
}

const filesIn = (folder, pattern) =>
  fs.readdirSync(folder, { recursive: true }).filter((name) => pattern.test(name)).map((name) => path.join(folder, name));

addWebIdl(Object.values(await idl.parseAll()).flat());
addDeclarations(filesIn(path.dirname(require.resolve("typescript")), /^lib\.(es|decorators).*\.d\.ts$/), false);
addDeclarations(filesIn(path.dirname(require.resolve("@types/node/package.json")), /^(?!inspector).*\.d\.ts$/), true);
addReachable([globalThis, ...builtinModules.map((name) => process.getBuiltinModule(name))], new Set());

const marks = (name) => (called.has(name) ? "*" : `${read.has(name) ? "?" : ""}${overridable.has(name) ? "+" : ""}`);
const names = [...known.union(called).union(read).union(overridable)].filter((name) => name && /^[a-z_$][\w$]*$/i.test(name));
fs.writeFileSync(OUTPUT, HEADER + names.sort().map((name) => `${name}${marks(name)}\n`).join(""));
