// The value is not an array.
export function f(items, a, b) {
  [a, b] = items;
  console.log(a, b);
}
f(new Set([1, 2]));
