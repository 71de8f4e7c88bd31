export function f(a, b) {
  if (a || b) {
    console.log(a || b, a !== b && b);
  }
}
f(0, 2);
f(1, 1);
