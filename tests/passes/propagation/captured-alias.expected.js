export function f(input) {
  const alias = input;
  return () => input;
}
console.log(f(3)());
