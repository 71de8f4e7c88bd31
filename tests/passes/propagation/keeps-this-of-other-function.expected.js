export function f() {
  var self = this;
  return {
    x: 2,
    read() {
      return self.x;
    }
  }.read();
}
console.log(f.call({ x: 1 }));
