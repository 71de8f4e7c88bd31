export function f(a, b) {
  if (a) {
    console.log(a !== b, (a | 0) >= (b | 0));
  }
}
f(1, 2);
