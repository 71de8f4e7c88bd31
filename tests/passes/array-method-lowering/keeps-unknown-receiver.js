// What comes from outside need not be an array.
// with: heap-analysis
export function f(list) {
  list.forEach((x) => console.log(x));
}
f(new Set([1, 2]));
