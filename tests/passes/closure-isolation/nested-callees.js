// Wrapping a closure copies the functions in it, among them a callee and a caller of another.
// with: profile
// new: __NOINLINE__
export function run(later) {
  const outer = (k) => {
    if (k > 998) later(() => {
      const inner = (m) => { if (m > 998) later(() => m); return m; };
      let s = inner(k);
      for (let i = 0; i < 1000; i++) s += inner(i) + side(i);
      return s;
    });
    return k;
  };
  const side = (k) => { if (k > 998) later(() => k); return k; };
  let s = 0;
  for (let i = 0; i < 1000; i++) s += outer(i) + side(i);
  return s;
}
console.log(run((f) => console.log(f())));
