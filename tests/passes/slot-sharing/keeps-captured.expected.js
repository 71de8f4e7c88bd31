export function f() {
  var a = 1;
  var b = 2;
  const get = () => [a, b];
  var c = 3;
  console.log(c);
  return get;
}
console.log(f()());
