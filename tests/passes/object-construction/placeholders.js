// The keys are the object's own already, so the inherited setter does not run.
// gone: null
export function make(parent, x) {
  const point = { __proto__: parent, x: null, y: null };
  point.x = x;
  point.y = 2;
  return point;
}
console.log(JSON.stringify(make({ set x(value) { console.log("setter"); } }, 1)));
