export function f(x) {
  const text = `${x}`;
  const nothing = null;
  return [text.length, void 0];
}
console.log(f(10));
