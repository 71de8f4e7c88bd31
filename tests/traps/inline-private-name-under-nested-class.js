// In the innermost class `#p` is another name, so the method that reads the outer one cannot move there.
function opaque(x) { return x; }
(function () {
  class Outer {
    #p = 1;
    static go() {
      class Reader {
        read(q) { return q.#p; }
        nest() { class Inner { #p = 2; run(z) { return new Reader().read(z); } } return Inner; }
      }
      return new (new Reader().nest())().run(new Outer());
    }
  }
  console.log(opaque(Outer.go)());
})();
