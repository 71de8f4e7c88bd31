export function f(run) {
  var x = 1;
  try {
    run();
    x = 2;
    run();
  } catch {
    return x;
  }
}
console.log(f(() => {
  throw 0;
}));
