export function f() {
  const list = [5, 2];
  return list.reduce((rest, x) => rest - x);
}
console.log(f());
