export function f(skip) {
  for (var k = 0; k < 3; k++) {
    if (skip) {
      k++;
    }
    console.log(k);
  }
}
f(true);
