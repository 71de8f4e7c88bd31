function first(a) {
  return a;
}
export function f(x) {
  const extra = [x];
  return first(x);
}
console.log(f(1));
