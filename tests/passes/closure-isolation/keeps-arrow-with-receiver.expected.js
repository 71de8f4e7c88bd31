export function watch(later) {
  const step = (key) => {
    if (key > 298) {
      later(() => key + this.base);
    }
    return key;
  };
  let sum = step(299);
  for (let i = 0; i < 300; i++) {
    sum += step(i);
  }
  return sum;
}
console.log(watch.call({ base: 1 }, (closure) => console.log(closure())));
