// An inlined getter cannot move above the test that keeps it from a missing object.
function opaque(x) { return x; }
(function () {
  class A { constructor() { this.v = 1; } get m() { return this.v * 2; } }
  let last;
  function f(c) {
    const o = { a: c ? null : new A() };
    last = o;
    let sum = 0;
    for (let i = 0; i < 30; i++) if (!c) sum += o.a.m;
    return sum;
  }
  console.log(opaque(f)(0), opaque(f)(1), opaque(() => typeof last.a)());
})();
