// QuickJS takes a slow path for a fraction in `|`.
// with: --tune=quickjs propagation
// new: ~~(at / 3)
export function f(at) {
  return (at / 3) | 0;
}
console.log(f(7), f(-1), f(2 ** 40));
