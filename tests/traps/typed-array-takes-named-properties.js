// On a typed array, `undefined`, `null` and `true` are the keys of ordinary properties, which hold any value.
(function () {
  function through(key) { const t = new Uint8Array(2), o = { x: 1 }; t[key] = o; t[key].x = "s"; return typeof o.x; }
  function direct() { const t = new Uint8Array(2); t[true] = "s"; return typeof t[true] == "string"; }
  console.log(through(undefined), through(null), direct());
})();
