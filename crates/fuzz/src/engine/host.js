/* The outside world of a program under test: the globals that it may call, and the transcript of all that it shows.
   This runs in a realm of its own, and evaluates to the object that an engine drives. */
(() => {
  "use strict";
  const MAX_DEPTH = 3;
  const MAX_KEYS = 24;
  const ENGINE_LIMIT = /call stack|stack overflow|out of memory|string too long|invalid string length|too (big|large)/i;
  // Engines add these to functions and errors, each in its own way.
  const ENGINE_KEYS = new Set(["name", "length", "prototype", "arguments", "caller", "stack", "message"]);
  const SHADOWED_KEYS = ["add", "bump", "get", "map", "filter", "forEach", "reduce", "push", Symbol.iterator];
  /** What an older engine lacks. */
  const NEWER = `Object.hasOwn Object.fromEntries Object.entries Math.trunc Number.isInteger BigInt
    Array.prototype.at Array.prototype.findLast Array.prototype.flatMap Array.prototype.includes
    String.prototype.at String.prototype.replaceAll String.prototype.padStart String.prototype.trimEnd`.split(/\s+/);
  const { getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = Reflect;

  let realm, evaluate, apply, lines, labels, identities, deferred, exhausted, givenGlobals, gaugeReads, kept, missing;

  const ownValue = (object, key) => getOwnPropertyDescriptor(object, key)?.value;

  /** Only messages that start with "!" are the program's own. Engines write the others. */
  function ownMessage(error) {
    const message = ownValue(error, "message");
    if (typeof message !== "string") return "";
    if (ENGINE_LIMIT.test(message)) exhausted = true;
    return message[0] === "!" ? message : "";
  }

  function show(value, depth) {
    switch (typeof value) {
      case "number":
        return value === 0 && 1 / value < 0 ? "-0" : `${value}`;
      case "string":
        return JSON.stringify(value);
      case "bigint":
        return `${value}n`;
      case "object":
      case "function":
        return value === null ? "null" : showObject(value, depth);
      default:
        return String(value);
    }
  }

  /** Shows identity, class, key order, attributes and holes, and runs no getter. */
  function showObject(object, depth) {
    if (labels.has(object)) return labels.get(object);
    const seen = identities.get(object);
    const identity = seen ?? identities.size;
    identities.set(object, identity);
    if (depth === MAX_DEPTH || (seen !== undefined && depth > 0)) return `#${identity}`;
    const isFunction = typeof object === "function";
    const isError = Error.isError(object);
    let text = `#${identity} ${className(object)}`;
    if (isFunction) text += ` ${show(ownValue(object, "name"), MAX_DEPTH)}/${show(ownValue(object, "length"), MAX_DEPTH)}`;
    if (isFunction && getOwnPropertyDescriptor(object, "prototype")) text += " with prototype";
    if (isError) text += ownMessage(object);
    text += Object.isExtensible(object) ? " {" : " fixed {";
    const keys = ownKeys(object);
    for (let index = 0; index < keys.length && index < MAX_KEYS; index++) {
      if (!((isFunction || isError) && ENGINE_KEYS.has(keys[index]))) text += showProperty(object, keys[index], depth + 1);
    }
    return `${text} }`;
  }

  function className(object) {
    const prototype = getPrototypeOf(object);
    if (prototype === null || labels.has(prototype)) return show(prototype, 0);
    const constructor = ownValue(prototype, "constructor");
    return typeof constructor === "function" ? String(ownValue(constructor, "name")) : "derived";
  }

  function showProperty(object, key, depth) {
    const property = getOwnPropertyDescriptor(object, key);
    if (!property) return "";
    const { value, get, set, writable, enumerable, configurable } = property;
    const attributes = (writable === false ? "!w" : "") + (enumerable ? "" : "!e") + (configurable ? "" : "!c");
    return ` ${String(key)}${attributes}: ${writable === undefined ? `get ${!!get} set ${!!set}` : show(value, depth)}`;
  }

  function note(label, value) {
    lines.push(`${label} ${show(value, 0)}`);
  }

  function attempt(label, action) {
    try {
      const result = action();
      note(label, result);
      return result;
    } catch (error) {
      note(`${label} throws`, error);
      return undefined;
    }
  }

  function labelled(object, label) {
    labels.set(object, label);
    return object;
  }

  /** Logs its arguments and returns the first. */
  function log(...values) {
    let line = "";
    for (let index = 0; index < values.length; index++) line += (index ? " " : "") + show(values[index], 0);
    lines.push(line);
    return values[0];
  }

  const watchingHandler = {};
  for (const trap of ["get", "set", "has", "deleteProperty", "defineProperty", "ownKeys"]) {
    watchingHandler[trap] = (target, key, value) => {
      lines.push(`${trap} ${String(key)}${trap === "set" ? ` ${show(value, 0)}` : ""}`);
      return trap === "get" ? target[key] : Reflect[trap](target, key, value);
    };
  }

  const isObject = (value) => Object(value) === value;
  const fieldsOf = (object) => Object.keys(object).filter((key) => typeof ownValue(object, key) === "number");
  const define = (object, key, property) => Reflect.defineProperty(object, key, { configurable: true, ...property });

  /** The program's own prototypes of an object. Those of built-ins, whose names are capitalized, are never changed. */
  function ownPrototypes(object) {
    const prototype = getPrototypeOf(object);
    if (prototype === null || labels.has(prototype)) return [];
    const named = [prototype, Object(ownValue(prototype, "constructor"))];
    const isBuiltIn = named.some((it) => typeof it === "function" && /^[A-Z]/.test(ownValue(it, "name")));
    return isBuiltIn ? [] : [prototype, ...ownPrototypes(prototype)];
  }

  /** Each own method of an object or of its own prototypes, with the object that holds it. */
  function methodsOf(object) {
    const entries = [object, ...ownPrototypes(object)].flatMap((holder) => ownKeys(holder).map((key) => [holder, key]));
    return entries.filter(([holder, key]) => key !== "constructor" && typeof ownValue(holder, key) === "function");
  }

  function logCalls(holder, key, method) {
    const value = function (...values) {
      lines.push(`method ${String(key)}`);
      return apply(method, this, values);
    };
    define(holder, key, { value, writable: true });
  }

  function logAccesses(holder, key, value) {
    define(holder, key, { get: () => (note(`read ${key}`, value), value++), set: (next) => note(`write ${key}`, next) });
  }

  /** What outside code may do to an object that it holds. */
  const meddling = {
    values: (object) => fieldsOf(object).forEach((key) => Reflect.set(object, key, object[key] + 100)),
    types: (object) => fieldsOf(object).forEach((key) => Reflect.set(object, key, helpers.spy(`${object[key]}`))),
    accessors: (object) => fieldsOf(object).forEach((key) => logAccesses(object, key, object[key])),
    deletion: (object) => fieldsOf(object).slice(0, 2).forEach((key) => Reflect.deleteProperty(object, key)),
    freezing: Object.freeze,
    methods: (object) => methodsOf(object).forEach(([holder, key]) => logCalls(holder, key, holder[key])),
    shadows(object) {
      for (const key of SHADOWED_KEYS) if (typeof object[key] === "function") logCalls(object, key, object[key]);
    },
    prototype: (object) => Reflect.setPrototypeOf(object, helpers.watch(Object.create(getPrototypeOf(object)))),
    setters: (object) => logAccesses(ownPrototypes(object)[0] ?? object, "x", 50),
    calls(object) {
      for (const [holder, key] of methodsOf(object)) attempt("method", () => apply(holder[key], object, ["7"]));
    },
  };

  /** Holds on to an object, and to those in its data properties. */
  function keep(value) {
    if (!isObject(value) || kept.has(value) || labels.has(value) || Object.values(helpers).includes(value)) return;
    kept.add(value);
    for (const key of [...Object.keys(value), "prototype"]) keep(ownValue(value, key));
    // An arrow with no parameters is a way to hand over what it returns.
    if (typeof value === "function" && ownValue(value, "name") === "" && ownValue(value, "length") === 0) keep(value());
  }

  const helpers = {
    keep,
    /** Changes every object that was given to `keep`, in one of the ways of `meddling`. */
    meddle: (way) => [...kept].forEach((object) => meddling[way](object)),
    log,
    console: { log, error: log },
    /** Hides a value from the compiler. */
    id: (value) => value,
    /** An object that logs each conversion, with its hint. */
    spy: (value) => labelled({ [Symbol.toPrimitive]: (hint) => (note(hint, value), value) }, `spy ${show(value, 0)}`),
    /** A proxy that logs what is done to the target. */
    watch: (target) => labelled(new Proxy(target, watchingHandler), "proxy"),
    /** An iterable that logs each step. Closing it calls `close`, if that is given. */
    steps(values, close = () => ({})) {
      const open = () => {
        let index = 0;
        lines.push("open");
        return {
          next: () => (note("step", index), { done: index >= values.length, value: values[index++] }),
          return: () => (lines.push("close"), close()),
        };
      };
      return labelled({ [Symbol.iterator]: open }, "iterable");
    },
    resource: (tag) => labelled({ [Symbol.dispose]: () => note("dispose", tag) }, "resource"),
    /** Calls a function from outside, and logs what it returns or throws. */
    call: (callee, ...values) => attempt("call", () => apply(callee, undefined, values)),
    /** Calls a function after the program and its jobs have ended. */
    later: (callee) => void deferred.push(callee),
    /** Runs text as another script would. */
    outside: (text) => attempt("outside", () => evaluate(text)),
    /** Makes a function again from its text, as a worker would. */
    revive: (original) => evaluate(`(${Function.prototype.toString.call(original)})`),
    /** Runs text as the body of a function that sees only globals. */
    worker: (text) => void attempt("worker", () => evaluate(`(function () { ${text}\n})()`)),
    /** Gives an older engine what it lacks, as another script would. */
    polyfill: () => missing.splice(0).forEach(([holder, key, property]) => define(holder, key, property)),
    /** Logs the next few microtask ticks, against which others can be timed. */
    ticks() {
      let chain = Promise.resolve();
      for (let tick = 0; tick < 5; tick++) chain = chain.then(() => note("tick", tick));
    },
  };

  const globals = {
    /** Each engine has a tag of its own for the global object. */
    [Symbol.toStringTag]: { value: "global", configurable: true },
    /** A global that logs each read and write, and never reads the same twice. */
    gauge: { get: () => (lines.push("read gauge"), ++gaugeReads), set: (value) => note("write gauge", value) },
  };
  for (const name in helpers) globals[name] = { value: helpers[name], writable: true, configurable: true };

  /** Logs a binding that other code can see, and calls it if it is a function. */
  function inspect(label, read) {
    attempt(label, () => {
      const value = read();
      if (typeof value !== "function") return value;
      deferred.push(value);
      // Its identity is left out: QuickJS gives a block's function and the global of that name different ones.
      return `function ${ownValue(value, "name")}/${ownValue(value, "length")}`;
    });
  }

  function runDeferred() {
    for (const callee of deferred.splice(0)) attempt("later", () => apply(callee, undefined, [2, 3]));
  }

  // The contract leaves these two texts free, so they are kept out of reach of conversions too.
  const functionText = () => "function";
  function errorText() {
    return `${this.name}${ownMessage(this)}`;
  }

  function remove(path) {
    const keys = path.split(".");
    const key = keys.pop();
    const holder = keys.reduce((object, name) => object[name], realm);
    const property = getOwnPropertyDescriptor(holder, key);
    delete holder[key];
    return property ? [[holder, key, property]] : [];
  }

  return {
    /** The program's comments say what sort of realm it wants. They are of the kind that output keeps. */
    begin(global, text) {
      realm = global;
      evaluate = global.eval;
      // QuickJS takes an async function's `Promise` from the realm of its caller.
      apply = global.Reflect.apply;
      lines = [];
      deferred = [];
      kept = new Set();
      // A global that holds `Object.getPrototypeOf` is called with a number, and engines order those keys differently.
      labels = new Map().set(global, "global").set(global.Number.prototype, "Number");
      identities = new Map();
      exhausted = false;
      gaugeReads = 0;
      Object.defineProperties(global, globals);
      if (text.indexOf("/*! function text */") < 0) global.Function.prototype.toString = functionText;
      missing = text.indexOf("/*! older engine */") >= 0 ? [].concat(...NEWER.map(remove)) : [];
      global.Error.prototype.toString = errorText;
      givenGlobals = Object.keys(global);
    },
    completed: (value) => note("completion", value),
    threw: (error) => note("uncaught", error),
    inspectScript(lexicalNames) {
      for (const name of Object.keys(realm).sort()) {
        if (givenGlobals.indexOf(name) >= 0) continue;
        inspect(getOwnPropertyDescriptor(realm, name).configurable ? `global ${name}` : `var ${name}`, () => realm[name]);
      }
      for (const name of lexicalNames.sort()) inspect(`lexical ${name}`, () => evaluate(name));
      runDeferred();
    },
    inspectModule(namespace) {
      const names = ownKeys(namespace).filter((name) => typeof name === "string").sort();
      for (const name of names) inspect(`export ${name}`, () => namespace[name]);
      runDeferred();
      for (const name of names) attempt(`export ${name}`, () => namespace[name]);
    },
    end: () => (exhausted ? null : lines.join("\n").toWellFormed()),
  };
})();
