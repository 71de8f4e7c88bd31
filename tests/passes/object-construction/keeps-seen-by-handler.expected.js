export function f(run) {
  try {
    var point = {};
    point.x = run();
  } catch {}
  return typeof point;
}
console.log(f(() => {
  throw 0;
}));
