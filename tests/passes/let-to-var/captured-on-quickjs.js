// An interpreter gains from a captured `var` too.
// with: --tune=quickjs
// gone: let count
export function counter() {
  let count = 0;
  return () => ++count;
}
const next = counter();
console.log(next(), next());
