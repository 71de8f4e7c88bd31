// An iterator that has passed the end stays there, though the array then grows.
// with: heap-analysis
const list = [];
export function f() {
  var [a = list.push(1, 2), b] = list;
  console.log(a, b);
}
f();
