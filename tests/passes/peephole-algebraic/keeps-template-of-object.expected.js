export function f(x) {
  return `<${x}>`;
}
console.log(f({
  valueOf: () => 1,
  toString: () => "text"
}));
