export function f(op) {
  if (op === 0) throw new RangeError();
  if (op === 1) {
    op = 0;
  }
  return op;
}
console.log(f(1));
