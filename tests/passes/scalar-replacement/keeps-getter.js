// The field is a getter.
// with: let-to-var
export function f() {
  const p = {
    get x() {
      console.log("getter");
      return 1;
    },
  };
  return p.x + p.x;
}
console.log(f());
