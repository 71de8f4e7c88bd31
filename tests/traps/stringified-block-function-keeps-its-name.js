// A function in a sloppy block may have to be written with `let`, and its text must still bind its own name.
function opaque(x) { return x; }
function show(sent) { console.log(typeof opaque(Function)("return " + sent)()()); }
var e = 0;
(function () {
  for (let s = 0; s < 2; s++) { function t() { return t; } show(t); }
  { function e() { return e; } show(e); }
  let u = 1;
  { function u() { return u; } show(u); }
  return u;
})();
