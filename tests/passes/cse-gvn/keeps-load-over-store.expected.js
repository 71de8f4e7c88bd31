export function f() {
  const size = { w: 4 };
  const alias = size;
  const before = size.w;
  alias.w = 5;
  return before + size.w;
}
console.log(f());
