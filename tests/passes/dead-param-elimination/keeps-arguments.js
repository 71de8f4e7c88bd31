// `arguments` shows the argument.
function f(unused) {
  return arguments[0];
}
console.log(f(1));
