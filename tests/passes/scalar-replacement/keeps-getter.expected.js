export function f() {
  var p = {
    get x() {
      console.log("getter");
      return 1;
    }
  };
  return p.x + p.x;
}
console.log(f());
