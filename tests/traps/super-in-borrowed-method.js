// A method that is called on another object still reaches the members of its own parent class.
(function () {
  let stored = 1, tagged = 1, computed = 1;
  class A { set x(v) { stored = v; } }
  class B extends A { m() { super.x = "s"; } }
  class C { t() { tagged = "s"; } }
  class D extends C { m() { super.t`a`; } }
  class E { k(v) { computed = v; } }
  class F extends E { m(key) { super[key]("s"); } }
  const o = { store: new B().m, tag: new D().m, call: new F().m };
  o.store();
  o.tag();
  o.call("k");
  console.log(typeof stored, typeof tagged, typeof computed);
})();
