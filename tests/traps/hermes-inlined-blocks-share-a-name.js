// Where a block has no scope, the bindings of inlined functions and of blocks must not come to share a name.
(function () {
  var readers = [];
  function twice(n) { const v = n * 2; readers.push(() => v); }
  function thrice(n) { const v = n * 3; readers.push(() => v); }
  globalThis.run = function (n) { twice(n); thrice(n); };
  globalThis.keep = function (name, other) {
    if (other) { const upper = other.toUpperCase(); readers.push(() => upper); }
    return name;
  };
  const limit = readers.length + Number("7");
  function bound() { return limit; }
  globalThis.hide = function (n) {
    if (n) { const limit = n + 1; readers.push(() => limit); }
    return bound();
  };
  globalThis.run(2);
  console.log(globalThis.keep("kept", "x"), globalThis.hide(1), readers.map((read) => read()).join());
})();
