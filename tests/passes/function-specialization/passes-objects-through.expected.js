function last(list) {
  return list[list.length - 1];
}
function last_1(list) {
  return list[list.length - 1];
}
const points = [{ x: 1 }];
const labels = [{ text: "a" }];
export function f() {
  return last(points).x + last_1(labels).text;
}
console.log(f());
