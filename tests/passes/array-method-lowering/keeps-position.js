// The position matters.
export function f(x) {
  return [[1, 2].indexOf(x) > 0, [1, 2].includes(x, 1)];
}
console.log(f(1));
