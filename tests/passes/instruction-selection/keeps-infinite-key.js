// A division would need brackets, which an ES5 file may not gain.
// with: --tune=hermes
export function f(a) {
  return { 1e999: a };
}
console.log(Object.keys(f(1))[0]);
