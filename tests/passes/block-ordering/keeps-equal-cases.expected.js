export function f(op) {
  switch (op) {
    case 0:
      throw new RangeError();
    case -0:
      return "zero";
  }
}
export function g(op) {
  if (op === 1) throw new RangeError();
  if (op === 1) return "one";
}
try {
  console.log(f(0));
} catch (error) {
  console.log(error.name);
}
try {
  console.log(g(1));
} catch (error) {
  console.log(error.name);
}
