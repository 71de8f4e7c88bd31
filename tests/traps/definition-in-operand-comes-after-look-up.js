// A method, a spread and a pattern each look at an object before their later operands run.
(function () {
  "use strict";
  var heir = Object.create({ age() { return "old"; } });
  console.log(heir.age((heir.age = function () { return "new"; })));

  var watched = {}, watcher = {};
  Object.defineProperty(watcher, "seen", { get() { return typeof watched.late; }, enumerable: true });
  console.log({ ...watcher, last: (watched.late = 1) }.seen);

  var source = {}, sink = {}, taken;
  ({ late: taken, other: sink[(source.late = 1)] } = source);
  console.log(typeof taken);
})();
