export function f(at) {
  return ~~(at / 3);
}
console.log(f(7), f(-1), f(2 ** 40));
