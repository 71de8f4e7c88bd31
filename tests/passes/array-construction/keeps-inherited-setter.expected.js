Object.defineProperty(Array.prototype, 0, {
  set(value) {
    console.log("setter", value);
  }
});
export function f() {
  const row = [];
  row[0] = 1;
  return row;
}
console.log(f().length);
