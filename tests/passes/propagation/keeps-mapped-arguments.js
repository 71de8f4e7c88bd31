// A store to `arguments` changes the parameter.
// with: script
function f(x) {
  x = 1;
  arguments[0] = 2;
  return x;
}
console.log(f(0));
