export function f(get) {
  var p = { x: 1, get };
  return p.get();
}
console.log(f(function () {
  return this.x;
}));
