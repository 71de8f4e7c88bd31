// A copy of `this` is `this`.
// gone: self.x
export function f() {
  var self = this;
  return self.x;
}
console.log(f.call({ x: 1 }));
