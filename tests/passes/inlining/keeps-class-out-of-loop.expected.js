function withField(key) {
  return class {
    [key];
  };
}
export function f(out, n) {
  while (n--) {
    out.push(withField(n));
  }
  return out;
}
console.log(f([], 2).map((Kind) => Object.keys(new Kind())));
