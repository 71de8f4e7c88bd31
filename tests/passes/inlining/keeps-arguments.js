// The callee has its own `arguments`, and a spread hides which argument is which.
function count() {
  return arguments.length;
}
function second(a, b) {
  return b;
}
export function f(list) {
  return [count(1, 2), second(...list)];
}
console.log(f([3, 4]));
