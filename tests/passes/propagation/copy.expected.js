export function f(input) {
  var copy = input;
  return input * input;
}
console.log(f(3));
