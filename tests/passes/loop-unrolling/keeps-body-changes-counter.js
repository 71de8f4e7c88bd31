// The body changes the counter.
// with: let-to-var
export function f(skip) {
  for (let k = 0; k < 3; k++) {
    if (skip) k++;
    console.log(k);
  }
}
f(true);
