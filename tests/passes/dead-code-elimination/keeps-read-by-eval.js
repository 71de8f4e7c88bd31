// Only `eval` reads the variable and the function.
// with: script
function f(text) {
  var x = 1;
  function get() {
    return 2;
  }
  return eval(text);
}
console.log(f("x + get()"));
