// A spread hides which argument is which.
function f(unused, x) {
  return x;
}
console.log(f(...[1, 2]));
