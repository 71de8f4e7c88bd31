export function f() {
  return [1 / 0, -1 / 0, 0 / 0];
}
console.log(f().join());
