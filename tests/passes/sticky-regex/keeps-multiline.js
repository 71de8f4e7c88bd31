// With the `m` flag, `^` matches after any line break.
// with: --tune=quickjs
const WORD = /^a/m;
export function f(text) {
  return WORD.test(text);
}
console.log(f("b\na"));
