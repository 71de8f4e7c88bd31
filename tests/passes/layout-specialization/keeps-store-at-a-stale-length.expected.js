export function f() {
  const list = [1, 2];
  list[list.length] = list.pop();
  return list.join();
}
console.log(f());
