export function f(run) {
  var skip = () => k++;
  for (var k = 0; k < 3; k++) {
    console.log(run(skip));
  }
}
f((skip) => skip());
