// A first `break` becomes the test of its loop.
// gone: break
export function f(n) {
  while (true) {
    if (n === 0) break;
    console.log(n--);
  }
}
f(2);
