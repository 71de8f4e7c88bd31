// `eval` changes the variable.
// with: script
function f(text) {
  var x = 1;
  eval(text);
  return x;
}
console.log(f("x = 2"));
