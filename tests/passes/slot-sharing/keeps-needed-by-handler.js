// The handler reads the earlier variables.
export function f(next) {
  var a = 1,
    b = 2;
  try {
    var c = 3;
    next(c);
  } catch {
    console.log(a, b);
  }
}
f(() => {
  throw 0;
});
