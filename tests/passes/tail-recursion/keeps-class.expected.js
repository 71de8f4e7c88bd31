function fill(out, n) {
  if (n === 0) return out;
  out.push(class {
    [n];
  });
  return fill(out, n - 1);
}
console.log(fill([], 2).map((Kind) => Object.keys(new Kind())));
export {};
