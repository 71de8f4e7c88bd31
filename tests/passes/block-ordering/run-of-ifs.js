// A test that leads to a throw is made last.
// gone: { if (op === 0)
export function f(op) {
  if (op === 0) throw new RangeError("reserved");
  if (op === 1) return "add";
  if (op === 2) return "sub";
}
console.log(f(1), f(2));
try {
  f(0);
} catch (error) {
  console.log(error.name);
}
