// A field cannot be defined over a property that is not configurable.
(function () {
  class A { constructor(v) { Object.defineProperty(this, "x", { value: v, writable: true }); } }
  new A(1);
  class B extends A { constructor() { super(1); } x = 4; }
  try { console.log(new B().x); } catch (e) { console.log(e.name); }
})();
