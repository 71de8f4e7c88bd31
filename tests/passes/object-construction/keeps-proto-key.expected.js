delete Object.prototype.__proto__;
export function f(base) {
  const box = {};
  box.__proto__ = base;
  return box;
}
console.log(Object.keys(f({})));
