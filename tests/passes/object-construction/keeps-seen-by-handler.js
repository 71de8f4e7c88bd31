// The handler sees the object when the value throws.
export function f(run) {
  var point;
  try {
    point = {};
    point.x = run();
  } catch {}
  return typeof point;
}
console.log(
  f(() => {
    throw 0;
  }),
);
