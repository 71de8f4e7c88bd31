// In an async generator, returning `undefined` takes one tick more than ending.
async function* f() {
  return undefined;
}
f()
  .next()
  .then(() => console.log("returned"));
Promise.resolve().then(() => console.log("tick"));
