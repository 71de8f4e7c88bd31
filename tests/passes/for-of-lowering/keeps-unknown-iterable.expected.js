export function f(items) {
  for (const item of items) {
    console.log(item);
  }
}
f(new Set([1, 2]));
