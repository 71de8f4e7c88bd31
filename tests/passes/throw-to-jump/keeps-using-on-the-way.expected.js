export function f(resource) {
  try {
    using held = resource;
    throw "first";
  } catch (error) {
    return error.name;
  }
}
console.log(f({
  [Symbol.dispose]() {
    throw "second";
  }
}));
