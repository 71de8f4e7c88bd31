export function f(op) {
  switch (op) {
    case 1:
      return "add";
    case 2:
      console.log("falls out");
      break;
    case 0:
      throw new RangeError("reserved");
  }
  return "end";
}
console.log(f(1), f(2));
try {
  f(0);
} catch (error) {
  console.log(error.name);
}
