// QuickJS cannot compile the loop that this `default` would be left with.
// gone: i++
export function f(kind) {
  var i = 0;
  switch (kind) {
    default:
      for (; 1; i++) return;
    case 3:
      console.log("three");
  }
}
f(1);
f(3);
