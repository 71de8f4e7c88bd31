export function watch(later) {
  const step = (key) => {
    if (key > 298) {
      later(/* @__NOINLINE__ */ ((key) => () => key)(key));
    }
    return key;
  };
  let sum = step(299);
  for (let i = 0; i < 300; i++) {
    sum += step(i);
  }
  return sum;
}
console.log(watch((closure) => console.log(closure())));
