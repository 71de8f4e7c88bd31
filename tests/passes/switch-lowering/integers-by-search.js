// Integers are found by halving, with fall-through, and other types are not converted.
// with: --tune=quickjs
// gone: switch
export function f(key) {
  switch (key) {
    case 0:
      console.log("falls");
    case 100:
      return 1;
    case 200:
      return 2;
    case 300:
      return 3;
    case 400:
      return 4;
    case 500:
      return 5;
    case 600:
      return 6;
    case 700:
      return 7;
    case 800:
      return 8;
    case 900:
      return 9;
    case 1000:
      return 10;
    default:
      return "none";
  }
}
console.log(
  f(-0),
  f(700),
  f(150),
  f("100"),
  f(NaN),
  f({
    valueOf() {
      console.log("valueOf");
      return 2;
    },
  }),
);
