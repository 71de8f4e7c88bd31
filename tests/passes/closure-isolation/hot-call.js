// A function with a hot call makes an arrow now and then.
// with: profile
// gone: later(() => key
export function watch(later) {
  const step = (key) => {
    if (key > 298) later(() => key);
    return key;
  };
  let sum = step(299);
  for (let i = 0; i < 300; i++) sum += step(i);
  return sum;
}
console.log(watch((closure) => console.log(closure())));
