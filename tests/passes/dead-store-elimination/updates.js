// Updates of a number that is not read again go.
// gone: ++
// gone: +=
export function f(x) {
  var a = +x,
    b = +x;
  console.log(a, b);
  a++;
  b += 2;
}
f(1);
