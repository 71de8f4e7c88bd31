export function f(a) {
  return { Infinity: a };
}
console.log(Object.keys(f(1))[0]);
