// A closure reads the variables later.
export function f() {
  var a = 1,
    b = 2;
  const get = () => [a, b];
  var c = 3;
  console.log(c);
  return get;
}
console.log(f()());
