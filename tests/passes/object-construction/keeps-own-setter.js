// The literal has a setter of that name.
export function f() {
  const box = {
    set size(value) {
      console.log("setter", value);
    },
  };
  box.size = 1;
  return box;
}
console.log(f().size);
