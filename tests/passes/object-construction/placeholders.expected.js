export function make(parent, x) {
  const point = { __proto__: parent, x, y: 2 };
  return point;
}
console.log(JSON.stringify(make({
  set x(value) {
    console.log("setter");
  }
}, 1)));
