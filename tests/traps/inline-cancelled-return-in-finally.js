// A `return` in a `finally` that is itself cancelled leaves the earlier result standing.
function opaque(x) { return x; }
function show(x) { console.log(x); }
function main() {
  function byThrow() { try { return 1; } finally { try { try { return 2; } finally { throw 0; } } catch (e) {} } }
  function byBreak() { try { return 1; } finally { out: try { return 2; } finally { break out; } } }
  function byClose(items) { try { return 1; } finally { try { for (var item of items) return 2; } catch (e) {} } }
  var failing = { [Symbol.iterator]: () => ({ next: () => ({}), return() { throw 0; } }) };
  for (var i = 0; i < opaque(1); i++) {
    show(byThrow());
    show(byBreak());
    show(byClose(failing));
  }
}
main();
