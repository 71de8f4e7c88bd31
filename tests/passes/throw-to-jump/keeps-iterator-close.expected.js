export function f(items) {
  try {
    for (const item of items) throw "first";
  } catch (error) {
    return error;
  }
}
console.log(f({
  [Symbol.iterator]: () => ({
    next: () => ({}),
    return() {
      throw "close";
    }
  })
}));
