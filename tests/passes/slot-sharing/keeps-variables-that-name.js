// Each variable gives a function its name.
export function f() {
  var a = () => {};
  console.log(a.name);
  var b = () => {};
  console.log(b.name);
  var c = () => {};
  console.log(c.name);
}
f();
