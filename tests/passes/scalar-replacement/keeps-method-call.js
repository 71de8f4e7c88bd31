// A call passes the object as `this`.
// with: let-to-var
export function f(get) {
  const p = { x: 1, get };
  return p.get();
}
console.log(
  f(function () {
    return this.x;
  }),
);
