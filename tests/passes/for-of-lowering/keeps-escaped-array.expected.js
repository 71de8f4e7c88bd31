export function f(change) {
  const list = [1, 2];
  change(list);
  for (const item of list) {
    console.log(item);
  }
}
f((list) => Object.setPrototypeOf(list, {
  *[Symbol.iterator]() {
    yield "other";
  }
}));
