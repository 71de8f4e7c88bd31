// The target is worked out before the getter runs.
export function f(target) {
  ({ x: target().x } = {
    get x() {
      console.log("getter");
    },
  });
}
f(() => (console.log("target"), {}));
