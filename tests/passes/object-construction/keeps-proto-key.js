// With its setter removed, `__proto__` is a plain key in a store, but not in a literal.
delete Object.prototype.__proto__;
export function f(base) {
  const box = {};
  box.__proto__ = base;
  return box;
}
console.log(Object.keys(f({})));
