// The file gives every object a setter of that name.
Object.defineProperty(Object.prototype, "size", {
  set(value) {
    console.log("setter", value);
  },
});
export function f() {
  const box = {};
  box.size = 1;
  return box;
}
console.log(f().size);
