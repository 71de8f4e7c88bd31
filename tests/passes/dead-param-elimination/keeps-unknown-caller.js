// The function is handed on.
function f(unused, index) {
  return index;
}
console.log(f(0, 1), ["a"].map(f));
