// The runtime of `--profile-generate`. It is ES5, and once it has started it uses no built-in that the program could
// change. Its lines are joined, so a comment needs a line of its own.
(function (global, name, head, table) {
  "use strict";
  // As in counters.rs.
  var LAST_CALL = 0, LAST_THROW = 1, FIRST_FREE_SLOT = 2, SLOTS_PER_CALL = 2;
  var Object = global.Object, create = Object.create, profile = global.__burnishProfile || start();

  // The one global: a function that gives the profile, with the slots of each instrumented file as its properties.
  function start() {
    function text() {
      var lines = "";
      for (var file in text.files) lines += text.files[file]();
      return lines;
    }
    text.files = create(null);
    Object.defineProperty(global, "__burnishProfile", { value: text, configurable: true, writable: true });
    saveAtExit(global.process, text);
    return text;
  }

  // Each process appends its lines with one write, so none is lost when several end at once.
  function saveAtExit(process, text) {
    var main = process && process.mainModule;
    var load = process && (process.getBuiltinModule || main && main.require.bind(main));
    if (!load) return;
    var fs = load("fs"), path = load("path"), append = fs.appendFileSync, makeFolder = fs.mkdirSync, write = fs.writeSync;
    var file = path.resolve(process.env.BURNISH_PROFILE || "burnish-profile.json"), folder = path.dirname(file);
    process.on("exit", function () {
      try {
        makeFolder(folder, { recursive: true });
        append(file, text());
      } catch (error) {
        write(2, "burnish: cannot write the profile: " + error.message + "\n");
      }
    });
  }

  function register() {
    // For the slot of a call or a handler, a count for each function.
    var edges = create(null), slots = [], size = FIRST_FREE_SLOT;
    for (var index = 0; index < table.length; index++) {
      var shape = table[index][1];
      size += shape[0] + shape[1] + shape[2] * SLOTS_PER_CALL + shape[3];
    }
    while (slots.length < size) slots[slots.length] = 0;

    function addEdge(slot, number, count) {
      var counts = edges[slot] || (edges[slot] = create(null));
      counts[number] = (counts[number] || 0) + count;
    }

    function endStreak(slot) {
      if (slots[slot + 1]) addEdge(slot, slots[slot], slots[slot + 1]);
      slots[slot + 1] = 0;
    }

    slots.called = function (number) {
      var slot = slots[LAST_CALL];
      slots[LAST_CALL] = 0;
      if (slots[slot] !== number) {
        endStreak(slot);
        slots[slot] = number;
      }
      slots[slot + 1]++;
    };

    slots.caught = function (slot) {
      addEdge(slot, slots[LAST_THROW], 1);
      slots[LAST_THROW] = 0;
    };

    function listNumbers(slot, count) {
      for (var text = "", index = 0; index < count; index++) text += (text && ",") + slots[slot + index];
      return "[" + text + "]";
    }

    function listEdges(slot, count, step) {
      for (var text = "", index = 0; index < count; index++, slot += step) {
        if (step === SLOTS_PER_CALL) endStreak(slot);
        for (var number in edges[slot]) {
          text += (text && ",") + "[" + index + ',"' + table[number - 1][0] + '",' + edges[slot][number] + "]";
        }
      }
      return "[" + text + "]";
    }

    profile.files[name] = function () {
      for (var text = "", slot = FIRST_FREE_SLOT, index = 0; index < table.length; index++) {
        var shape = table[index][1], types = slot + shape[0], calls = types + shape[1], catches = calls + shape[2] * SLOTS_PER_CALL;
        text += (text && ",") + '"' + table[index][0] + '":{';
        if (!shape[0]) {
          text += '"uncounted":true';
        } else if (slots[slot]) {
          text += '"counts":' + listNumbers(slot, shape[0]) + ',"types":' + listNumbers(types, shape[1]) +
            ',"calls":' + listEdges(calls, shape[2], SLOTS_PER_CALL) + ',"catches":' + listEdges(catches, shape[3], 1);
        }
        text += "}";
        slot = catches + shape[3];
      }
      return head + text + "}}\n";
    };
    return slots;
  }

  // The first function of the table is the top level.
  (profile[name] || (profile[name] = register()))[FIRST_FREE_SLOT]++;
});
