// The runtime of `fact-assertions`. It is ES5, takes its built-ins before the program can change them, and runs no code
// of the program's. Its lines are joined, so a comment needs a line of its own.
(function (global, globalName, file, table) {
  "use strict";
  // In the order of the bits of `Kinds`.
  var KINDS = ["undefined", "null", "false", "true", "int32", "other number", "string", "bigint", "symbol", "object", "array",
    "function", "unknown object"];
  var INT32 = 16, OBJECT = 512, UNKNOWN_OBJECT = 4096, ANY = 8191;
  // A longer array is searched for holes only where it has grown.
  var SHORT_ARRAY = 32;

  var Object = global.Object, WeakMap = global.WeakMap, Error = global.Error, console = global.console, process = global.process;
  var describe = Object.getOwnPropertyDescriptor, prototypeOf = Object.getPrototypeOf, namesOf = Object.getOwnPropertyNames;
  var create = Object.create, isExtensible = Object.isExtensible, isSame = Object.is, isArray = global.Array.isArray;
  var call = global.Function.prototype.call, has = call.bind(Object.prototype.hasOwnProperty);
  var get = call.bind(WeakMap.prototype.get), set = call.bind(WeakMap.prototype.set);
  var hasInstance = global.Symbol.hasInstance, standardHasInstance = global.Function.prototype[hasInstance];
  var records = new WeakMap(), starts = create(null), hasRun = create(null), ticket = null, searches = 0, failure = null;

  // The getters of these, such as `size`, count as plain properties.
  [global.Map, global.Set, global.RegExp, global.ArrayBuffer, global.DataView, global.Int8Array && prototypeOf(global.Int8Array)]
    .forEach(function (type) { if (type) recordOf(type.prototype).isStandard = true; });

  // The program can catch the error, but the message is out by then, and every later check throws it again.
  function fail(check, message) {
    failure = new Error("burnish: false fact at " + file + ":" + check[1] + ": " + message);
    if (console) (console.error || console.log)(failure.message);
    if (process) process.exitCode = 1;
    throw failure;
  }

  function isObject(value) {
    return Object(value) === value;
  }

  function recordOf(object) {
    var record = get(records, object);
    if (!record) set(records, object, record = create(null));
    return record;
  }

  function kindOf(value) {
    switch (typeof value) {
      case "number": return (value | 0) === value && (value !== 0 || 1 / value > 0) ? INT32 : 32;
      case "undefined": return 1;
      case "boolean": return value ? 8 : 4;
      case "string": return 64;
      case "bigint": return 128;
      case "symbol": return 256;
      case "function": return 2048;
      default: return value === null ? 2 : isArray(value) ? 1024 : OBJECT;
    }
  }

  function spell(kinds) {
    for (var text = "", bit = 0; bit < KINDS.length; bit++) if (kinds & 1 << bit) text += (text && " or ") + KINDS[bit];
    return text || "nothing";
  }

  function expectKinds(check, value, kinds, what) {
    if (kinds & UNKNOWN_OBJECT && isObject(value) || kinds & kindOf(value) || kinds & OBJECT && isArray(value)) return;
    fail(check, what + " should be " + spell(kinds) + ", and is " + spell(kindOf(value)));
  }

  function expectFull(check, array, record) {
    if (!isArray(array)) fail(check, "FULL, but it is no array");
    if (array.length < record.length) fail(check, "FULL, but the array has shrunk");
    // `new Array(n)` counts as full if a loop fills it at once, so it may have holes until it is first seen with none.
    if (check[2][5]) record.filled = 0;
    while (record.filled < array.length && has(array, record.filled)) record.filled++;
    if (record.filled < array.length) return;
    record.filled = void 0;
    for (var index = array.length > SHORT_ARRAY && record.length || 0; index < array.length; index++) {
      if (!has(array, index)) fail(check, "FULL, but the array has a hole at " + index);
    }
    record.length = array.length;
  }

  function expectEnclosed(record) {
    if (!record.enclosedBy || !record.leakedBy) return;
    fail(record.enclosedBy, "NON_ESCAPING, but outside code gets the object at " + record.leakedBy[1]);
  }

  // Only what is known to be no proxy is looked into.
  function leak(check, root) {
    var search = ++searches, stack = null;
    function reach(value) {
      var record = isObject(value) && recordOf(value);
      if (!record || record.search === search) return;
      record.search = search;
      record.leakedBy = record.leakedBy || check;
      expectEnclosed(record);
      if (record.isOrdinary) stack = { object: value, below: stack };
    }
    for (reach(root); stack; ) {
      var object = stack.object, names = namesOf(object);
      stack = stack.below;
      for (var index = 0; index < names.length; index++) {
        var property = describe(object, names[index]);
        var showsStack = typeof object === "function" && (names[index] === "caller" || names[index] === "arguments");
        if (has(property, "value") && !showsStack) reach(property.value);
      }
    }
  }

  function expectPlain(check, object, key) {
    var stores = check[2][1], isConstant = check[2][2], oldKinds = check[2][3], property;
    if (object === null || object === void 0) return;
    if (isObject(key)) fail(check, "PLAIN, but the key is an object");
    for (var holder = Object(object); holder && !(property = describe(holder, key)); ) holder = prototypeOf(holder);
    if (property && !has(property, "value")) {
      if (stores || !recordOf(holder).isStandard) fail(check, "PLAIN, but the property is an accessor");
      return;
    }
    if (stores && (property && !property.writable || holder !== object && !isExtensible(object))) {
      fail(check, "PLAIN, but the store fails");
    }
    var value = property && property.value;
    if (stores && oldKinds !== ANY) expectKinds(check, value, oldKinds, "the old value");
    if (!isConstant || !isObject(object)) return;
    var record = recordOf(object), seen = record.constants || (record.constants = create(null));
    if (key in seen && !isSame(seen[key], value)) fail(check, "CONSTANT, but the property has changed");
    seen[key] = value;
  }

  var checks = {
    value: function (check, value) {
      var claim = check[2], kinds = claim[0];
      expectKinds(check, value, kinds, "the value");
      if (!isObject(value)) {
        if (kindOf(value) !== INT32 || value >= claim[1] && value <= claim[2]) return;
        fail(check, "the value should be from " + claim[1] + " to " + claim[2] + ", and is " + value);
      }
      if (kinds & UNKNOWN_OBJECT && !claim[3] && !claim[4]) return;
      var record = recordOf(value);
      record.isOrdinary = true;
      if (claim[3]) record.enclosedBy = record.enclosedBy || check;
      expectEnclosed(record);
      if (claim[4]) expectFull(check, value, record);
    },
    named: function (check, object) {
      expectPlain(check, object, check[2][0]);
    },
    keyed: function (check, key, object) {
      expectPlain(check, object, key);
    },
    "instanceof": function (check, type) {
      if (typeof type !== "function" || type[hasInstance] !== standardHasInstance) fail(check, "PLAIN, but `instanceof` runs code");
    },
    leak: leak,
    store: function (check, value, object) {
      if (isObject(value) && isObject(object) && recordOf(object).leakedBy) leak(check, value);
    },
    enter: function (check, made) {
      var id = check[2][0];
      starts[id] = (starts[id] || 0) + 1;
      if (ticket) ticket.first = check;
      ticket = null;
      if (made) recordOf(made).isOrdinary = true;
    },
    take: function (check) {
      return ticket = { first: null, starts: starts[check[2][0]] };
    },
    callee: function (check, result, taken) {
      var claim = check[2], first = taken && taken.first;
      if (!taken || (claim[1] ? first && first[2][0] === claim[0] : starts[claim[0]] !== taken.starts)) return;
      fail(check, "it should run the function at " + claim[2] + ", and ran " + (first ? "the one at " + first[1] : "none of this file"));
    }
  };

  // The other checks only keep records for these.
  var FACTS = { value: true, named: true, keyed: true, "instanceof": true, callee: true };

  function run(number, value, other) {
    if (failure) throw failure;
    var check = table[number];
    if (!hasRun[number] && FACTS[check[0]] === true) run.tested++;
    hasRun[number] = true;
    return checks[check[0]](check, value, other) || value;
  }

  // How many facts have been tested at least once.
  Object.defineProperty(run, "tested", { value: 0, writable: true });
  Object.defineProperty(global, globalName, { configurable: true, value: run });
});
