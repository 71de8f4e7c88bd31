export function f(n) {
  const config = { rate: 3 };
  let sum = 0;
  var t = config.rate;
  for (let i = 0; i < n; i++) {
    sum += i * t;
  }
  return sum;
}
console.log(f(4));
