function listener() {
  return function once() {
    return once;
  };
}
export function f(out, n) {
  while (n--) {
    out.push(listener());
  }
  return out;
}
console.log(f([], 2).map((it) => it() === it));
