// No code names these fields in a load.
(function () {
  var key = "hid" + "den", byKey = { hidden: 1 }, parent = { inherited: 2 }, described = {};
  console.log(byKey[key], Object.keys(Object.assign({}, parent)).join());
  Object.defineProperty(described, "p", { value: 3, enumerable: true });
  console.log(JSON.stringify(described), JSON.stringify({ toJSON() { return 4; } }), +{ valueOf() { return 5; } });
  var { taken } = { taken: 6 }, { ...rest } = { left: 7 };
  console.log(taken, JSON.stringify(rest), Array.from({ length: 2 }).length, new Error("e", { cause: 8 }).cause);
  function Point() { this.stored = 9; }
  Object.defineProperty(Point.prototype, "stored", { set(n) { console.log("setter", n); } });
  new Point();
  var maybe = byKey[key] > 5 ? {} : undefined;
  try { maybe.unread = console.log("evaluated"); } catch (error) { console.log(error.name); }
})();
