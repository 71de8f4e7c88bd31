export function say(value) {
  console.log(value);
  return value;
}
function f(a, b) {
  return [a, b];
}
console.log(f((say(1), say(2))), f((say(3), void 0)));
