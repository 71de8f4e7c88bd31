// Each copy gives elements of only one array.
// with: heap-analysis
// gone: last(labels)
function last(list) {
  return list[list.length - 1];
}
const points = [{ x: 1 }], labels = [{ text: "a" }];
export function f() {
  return last(points).x + last(labels).text;
}
console.log(f());
