export function f(kind) {
  var i = 0;
  switch (kind) {
    default:
      return;
    case 3:
      console.log("three");
  }
}
f(1);
f(3);
