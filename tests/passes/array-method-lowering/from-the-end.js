// An index before the start gives `undefined`.
// with: --tune=quickjs heap-analysis
// gone: .at(-2)
export function f(size) {
  const stack = [];
  while (stack.length < size) stack.push(stack.length);
  return stack.at(-2);
}
console.log(f(1), f(3));
