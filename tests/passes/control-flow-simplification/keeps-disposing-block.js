// The block disposes of its resource when it ends.
export function f(resource) {
  {
    using held = resource;
  }
  console.log("after");
}
f({ [Symbol.dispose]: () => console.log("disposed") });
