// A later case runs code.
export function f(op, run) {
  switch (op) {
    case 0:
      throw new RangeError();
    case run():
      return "other";
  }
}
try {
  f(0, () => console.log("ran"));
} catch (error) {
  console.log(error.name);
}
