// A captured second name is replaced by the first.
// gone: => alias
export function f(input) {
  const alias = input;
  return () => alias;
}
console.log(f(3)());
