// An iterator that fails to close is ignored on a throw, but not on a jump.
// with: --tune=jitless
export function f(items) {
  try {
    for (const item of items) throw "first";
  } catch (error) {
    return error;
  }
}
console.log(
  f({
    [Symbol.iterator]: () => ({
      next: () => ({}),
      return() {
        throw "close";
      },
    }),
  }),
);
