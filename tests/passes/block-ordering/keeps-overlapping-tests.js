// Both tests can pass.
export function f(op) {
  if (op == 0) throw new RangeError();
  if (op == "") return "empty";
}
try {
  console.log(f(0));
} catch (error) {
  console.log(error.name);
}
