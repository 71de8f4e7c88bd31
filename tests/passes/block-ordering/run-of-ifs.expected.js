export function f(op) {
  if (op === 1) return "add";
  if (op === 2) return "sub";
  if (op === 0) throw new RangeError("reserved");
}
console.log(f(1), f(2));
try {
  f(0);
} catch (error) {
  console.log(error.name);
}
