// A sloppy method can get at itself, and so at its name.
// with: --assume=whole-program -Os script
(function () {
  function Task() { this.done = false; }
  Task.prototype = { ownTitle() { return arguments.callee.name; } };
  console.log((globalThis.task = new Task()).ownTitle());
})();
