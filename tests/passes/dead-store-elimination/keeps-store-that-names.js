// The store gives a class its name.
export function f() {
  var Shape;
  Shape = class {
    static {
      console.log(this.name);
    }
  };
}
f();
