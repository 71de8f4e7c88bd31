// A closure changes the counter.
// with: let-to-var
export function f(run) {
  var k;
  const skip = () => k++;
  for (k = 0; k < 3; k++) console.log(run(skip));
}
f((skip) => skip());
