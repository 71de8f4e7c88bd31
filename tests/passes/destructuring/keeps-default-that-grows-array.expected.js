const list = [];
export function f() {
  var [a = list.push(1, 2), b] = list;
  console.log(a, b);
}
f();
