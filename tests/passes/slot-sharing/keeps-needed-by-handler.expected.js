export function f(next) {
  var a = 1;
  var b = 2;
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
