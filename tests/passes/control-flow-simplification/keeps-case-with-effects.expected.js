export function f(run) {
  switch (2) {
    case run():
      return "first";
    case 2:
      return "second";
  }
}
console.log(f(() => 2));
