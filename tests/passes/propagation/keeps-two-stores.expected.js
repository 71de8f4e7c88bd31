export function f(flag) {
  var x = 1;
  if (flag) {
    x = 2;
  }
  return x;
}
console.log(f(true), f(false));
