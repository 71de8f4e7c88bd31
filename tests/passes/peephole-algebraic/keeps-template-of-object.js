// A template calls `toString` where a sum calls `valueOf`.
// with: --tune=quickjs
export function f(x) {
  return `<${x}>`;
}
console.log(f({ valueOf: () => 1, toString: () => "text" }));
