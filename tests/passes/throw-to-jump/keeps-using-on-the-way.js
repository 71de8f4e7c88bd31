// A disposal that fails wraps the error.
// with: --tune=jitless
export function f(resource) {
  try {
    using held = resource;
    throw "first";
  } catch (error) {
    return error.name;
  }
}
console.log(
  f({
    [Symbol.dispose]() {
      throw "second";
    },
  }),
);
