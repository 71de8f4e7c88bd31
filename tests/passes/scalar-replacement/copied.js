// An object that moves from one variable to another.
// with: heap-analysis let-to-var
// gone: previous.x
function walk(steps) {
  let current = { x: 1 };
  let previous = current;
  for (let i = 0; i < steps; i++) {
    const next = { x: current.x + previous.x };
    previous = current;
    current = next;
  }
  return current.x;
}
console.log(walk(0), walk(6));
