// A case that throws is tried last.
// gone: { case 0:
export function f(op) {
  switch (op) {
    case 0:
      throw new RangeError("reserved");
    case 1:
      return "add";
    case 2:
      console.log("falls out");
  }
  return "end";
}
console.log(f(1), f(2));
try {
  f(0);
} catch (error) {
  console.log(error.name);
}
