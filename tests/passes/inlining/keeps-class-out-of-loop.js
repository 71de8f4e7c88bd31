// On Hermes, the classes that one loop makes would share their computed key.
function withField(key) {
  return class { [key]; };
}
export function f(out, n) {
  while (n--) out.push(withField(n));
  return out;
}
console.log(f([], 2).map((Kind) => Object.keys(new Kind())));
