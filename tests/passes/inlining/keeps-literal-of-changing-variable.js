// The literal holds what the variable was.
// with: -Os
export function snapshot(n) {
  const before = [n];
  n++;
  return before;
}
console.log(snapshot(1)[0]);
