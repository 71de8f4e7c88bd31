// A field is read only straight after its store.
(function () {
  var m = { exports: {} };
  globalThis.later = function () { return m.id; };
  m.exports = { x: (Date.now() > 0 ? 2 : 3) };
  var x = m.exports.x;
  console.log(x);
})();
