export function f(box) {
  box.size;
}
f({
  get size() {
    console.log("getter");
  }
});
