// The loop changes an operand.
// with: let-to-var
export function f(n, a) {
  let w = +a;
  while (n--) {
    console.log(w * 3);
    w++;
  }
}
f(2, 1);
