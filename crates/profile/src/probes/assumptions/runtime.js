// The runtime of `--check-assumptions`. It is ES5, takes its built-ins before the program can change them, and runs no code
// of the program's. Its lines are joined, so a comment needs a line of its own.
(function (global, globalName, unfollowed, table) {
  "use strict";
  var Object = global.Object, WeakMap = global.WeakMap, console = global.console, log = console && (console.error || console.log);
  var describe = Object.getOwnPropertyDescriptor, prototypeOf = Object.getPrototypeOf, namesOf = Object.getOwnPropertyNames;
  var create = Object.create, define = Object.defineProperty, call = global.Function.prototype.call;
  var get = call.bind(WeakMap.prototype.get), set = call.bind(WeakMap.prototype.set), invoke = call.bind(call);
  var textOf = call.bind(global.Function.prototype.toString), indexOf = call.bind("".indexOf);
  var breaches = global.__burnishBreaches || start(), shared = breaches.shared;

  // The files of an application share one list of messages, and what is known of their members.
  function start() {
    var state = {
      reported: create(null), names: create(null), originals: new WeakMap(), classes: new WeakMap(), targets: new WeakMap(),
      defining: 0, current: ""
    };
    var list = define([], "shared", { value: state });
    define(global, "__burnishBreaches", { value: list, configurable: true, writable: true });
    return list;
  }

  function report(check, promise, what) {
    var message = "burnish: " + check[1] + ": breach of " + promise + ": " + what;
    if (shared.reported[message]) return;
    shared.reported[message] = true;
    breaches[breaches.length] = message;
    if (log) invoke(log, console, message);
  }

  function reportMember(check, name, what) {
    report(check, "whole-program", "`" + name + "` " + what + "; list it in --keep-names");
  }

  // `expected` counts the uses by name that have yet to run the member. One that is `loose` can also be run by a load.
  function stateOf(name) {
    return shared.names[name] || (shared.names[name] = { expected: 0, loose: false, defined: false });
  }

  function isObject(value) {
    return Object(value) === value;
  }

  function unwrap(object) {
    while (isObject(object) && get(shared.targets, object)) object = get(shared.targets, object);
    return object;
  }

  function parentOf(object) {
    return unwrap(prototypeOf(object));
  }

  function functionOf(descriptor) {
    return descriptor && (descriptor.get || descriptor.set || descriptor.value);
  }

  // The first object of the chain that has a property. A revoked proxy has none.
  function holderOf(object, name) {
    try {
      for (var holder = unwrap(Object(object)); holder && !describe(holder, name); ) holder = parentOf(holder);
      return holder;
    } catch (revoked) {
      return null;
    }
  }

  function isOriginal(value) {
    return isObject(value) && get(shared.originals, value) === true;
  }

  function hidesOriginal(holder, name) {
    var hidden = holder && parentOf(holder) && holderOf(parentOf(holder), name);
    return Boolean(hidden) && isOriginal(functionOf(describe(hidden, name)));
  }

  function isWrittenHere(value) {
    return typeof value === "function" && indexOf(textOf(value), "__burnishPromises") >= 0;
  }

  function remember(holder, check) {
    var members = create(null), names = namesOf(holder);
    for (var index = 0; index < names.length; index++) {
      var descriptor = describe(holder, names[index]);
      if (!descriptor.enumerable && typeof functionOf(descriptor) === "function") members[names[index]] = functionOf(descriptor);
    }
    set(shared.classes, holder, { members: members, parent: prototypeOf(holder), isSealed: check[2][2] });
  }

  // Reports a property of a class or an instance that hides or replaces a member, or is a new accessor.
  function checkSealed(check, holder, name) {
    var descriptor = describe(holder, name), found = functionOf(descriptor), member, isOfClass = false;
    for (var object = holder; object && !member; object = parentOf(object)) {
      var known = get(shared.classes, object);
      isOfClass = isOfClass || Boolean(known && known.isSealed);
      member = known && known.isSealed && known.members[name];
    }
    if (!isOfClass || found === member || isOriginal(found) || isWrittenHere(found)) return;
    if (member && name !== "constructor") report(check, "sealed-classes", "`" + name + "` has been redefined");
    else if (descriptor.get || descriptor.set) report(check, "sealed-classes", "`" + name + "` has become an accessor");
  }

  function checkClass(check, receiver) {
    for (var holder = unwrap(receiver); isObject(holder); holder = parentOf(holder)) {
      var known = get(shared.classes, holder), names = namesOf(holder);
      if (known && known.parent !== prototypeOf(holder)) {
        report(check, "sealed-classes", "the class of `" + check[2][0] + "` has been given another prototype");
      }
      for (var index = 0; index < names.length; index++) checkSealed(check, holder, names[index]);
    }
  }

  var kinds = {
    begin: function () {
      shared.defining++;
    },
    define: function (check, made) {
      var names = check[2][0], holders = check[2][1] ? [made, describe(made, "prototype").value] : [made];
      for (var at = 0; at < holders.length; at++) {
        if (check[2][1]) remember(holders[at], check);
        for (var index = 0; index < names.length; index++) {
          kinds.original([0, 0, [names[index]]], functionOf(describe(holders[at], names[index])));
        }
      }
      shared.defining--;
    },
    original: function (check, value) {
      if (typeof value !== "function") return;
      set(shared.originals, value, true);
      stateOf(check[2][0]).defined = true;
    },
    proxy: function (check, made, target) {
      set(shared.targets, check[2][0] ? made.proxy : made, target);
    },
    expect: function (check) {
      for (var index = 0; index < check[2].length; index++) stateOf(shared.current = check[2][index]).expected++;
    },
    use: function (check, object) {
      var name = check[2][0], usage = check[2][1], state = stateOf(shared.current = name);
      var holder = holderOf(object, name), descriptor = holder && describe(holder, name);
      var isAccessor = descriptor && descriptor.get, isMissing = !isOriginal(functionOf(descriptor)) && !shared.defining;
      if (holder && !shared.defining) checkSealed(check, holder, name);
      // A proxy may pass the use on to any object.
      if (descriptor ? usage === "call" || isAccessor : unwrap(object) !== object) state.expected++;
      if (usage === "load" && !isAccessor && typeof functionOf(descriptor) === "function") state.loose = true;
      if (usage === "call" && state.defined && isMissing && (check[2][2] || hidesOriginal(holder, name))) {
        reportMember(check, name, descriptor ? "is not the application's own method here" : "is called on a value that lacks it");
      }
    },
    key: function (check, first, second) {
      var name = check[2][0] ? second : first, object = check[2][0] ? first : second;
      // A proxy's trap passes on the name that has just been used.
      if (typeof name !== "string" || !shared.names[name] || !shared.names[name].defined || name === shared.current) return;
      var holder = holderOf(object, name);
      if (!holder || !isOriginal(functionOf(describe(holder, name)))) return;
      reportMember(check, name, "is found by a computed key that the files do not spell");
      shared.names[name].loose = true;
    },
    run: function (check, receiver) {
      var name = check[2][0], state = stateOf(name), runs = check.runs = (check.runs || 0) + 1;
      shared.current = "";
      if (state.expected > 0) state.expected--;
      else if (check[2][1] && !state.loose) reportMember(check, name, "is run by code that does not name it");
      try {
        if (isObject(receiver) && !shared.defining && (runs & runs - 1) === 0) checkClass(check, receiver);
      } catch (revoked) {
        return;
      }
    },
    store: function (check, object) {
      var known = isObject(object) && get(shared.classes, unwrap(object));
      if (known && known.members[check[2][0]]) report(check, "sealed-classes", "`" + check[2][0] + "` is redefined");
    },
    name: function (check, value) {
      var own = typeof value === "function" && unwrap(value) === value && describe(value, "name");
      if (own && !own.writable && !own.get && (isWrittenHere(value) || indexOf(textOf(value), "class") === 0)) {
        report(check, "no-function-names", "the name of `" + own.value + "` is read");
      }
    },
    // Other classes have methods with these names that change nothing.
    mutation: function (check, receiver) {
      var holder = holderOf(receiver, check[2][1]), method = holder && describe(holder, check[2][1]).value;
      if (typeof method === "function" && indexOf(textOf(method), "[native code]") >= 0) kinds.effect(check);
    },
    effect: function (check) {
      report(check, "pure-getters", (check[2][0] ? "the getter of `" + check[2][0] + "`" : "a getter") + " has an effect");
    }
  };

  for (var index = 0; index < unfollowed.length; index++) stateOf(unfollowed[index]).loose = true;
  define(global, globalName, {
    value: function (number, value, other) {
      kinds[table[number][0]](table[number], value, other);
      return value;
    },
    configurable: true
  });
});
