export function f(resource) {
  {
    using held = resource;
  }
  console.log("after");
}
f({
  [Symbol.dispose]: () => console.log("disposed")
});
