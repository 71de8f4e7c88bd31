export function f() {
  var Shape = class {
    static {
      console.log(this.name);
    }
  };
}
f();
