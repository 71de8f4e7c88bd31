// Elements that the callback adds are not visited.
// with: heap-analysis
// gone: .forEach(
export function f() {
  const list = [1, 2];
  list.forEach((x) => list.push(x * 10));
  return list.join();
}
console.log(f());
