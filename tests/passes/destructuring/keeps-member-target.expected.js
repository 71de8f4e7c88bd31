export function f(target) {
  ({ x: target().x } = {
    get x() {
      console.log("getter");
    }
  });
}
f(() => (console.log("target"), {}));
