export function f() {
  var self = this;
  return this.x;
}
console.log(f.call({ x: 1 }));
