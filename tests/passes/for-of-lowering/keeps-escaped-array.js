// Outside code can give an array an iterator of its own.
// with: heap-analysis
export function f(change) {
  const list = [1, 2];
  change(list);
  for (const item of list) console.log(item);
}
f((list) => Object.setPrototypeOf(list, { *[Symbol.iterator]() { yield "other"; } }));
