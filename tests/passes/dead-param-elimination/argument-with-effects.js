// An argument with effects still runs, in its turn.
// gone: unused
export function say(value) {
  console.log(value);
  return value;
}
function f(unused, a, b) {
  return [a, b];
}
console.log(f(say(1), say(2)), f(say(3)));
