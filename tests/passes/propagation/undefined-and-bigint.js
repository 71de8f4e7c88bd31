// `undefined` and BigInts propagate.
// gone: log(nothing, big)
export function f() {
  var nothing = undefined,
    big = 5n;
  console.log(nothing, big);
}
f();
