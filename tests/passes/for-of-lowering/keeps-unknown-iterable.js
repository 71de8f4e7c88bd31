// What comes from outside need not be an array.
// with: heap-analysis
export function f(items) {
  for (const item of items) console.log(item);
}
f(new Set([1, 2]));
