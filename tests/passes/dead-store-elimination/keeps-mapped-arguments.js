// `arguments` shows the store.
// with: script
function f(x) {
  x = 2;
  return arguments[0];
}
console.log(f(1));
