export function f(run) {
  var x = 1;
  run(() => {
    x = 2;
  });
  return x;
}
console.log(f((change) => change()));
