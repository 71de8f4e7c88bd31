// The file replaces the built-in between two calls.
function cell(x) {
  return Math.floor(x / 8);
}
console.log(cell(20));
Math.floor = () => "patched";
console.log(cell(20));
