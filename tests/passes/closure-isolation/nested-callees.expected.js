export function run(later) {
  const outer = (k) => {
    if (k > 998) {
      later(/* @__NOINLINE__ */ ((k) => () => {
        const inner = (m) => {
          if (m > 998) {
            later(/* @__NOINLINE__ */ ((m) => () => m)(m));
          }
          return m;
        };
        let s = inner(k);
        for (let i = 0; i < 1000; i++) {
          s += inner(i) + side(i);
        }
        return s;
      })(k));
    }
    return k;
  };
  const side = (k) => {
    if (k > 998) {
      later(/* @__NOINLINE__ */ ((k) => () => k)(k));
    }
    return k;
  };
  let s = 0;
  for (let i = 0; i < 1000; i++) {
    s += outer(i) + side(i);
  }
  return s;
}
console.log(run((f) => console.log(f())));
