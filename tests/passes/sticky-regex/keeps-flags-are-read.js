// Other code reads the flags.
// with: --tune=quickjs
const WORD = /^a/;
export function f(text) {
  return WORD.test(text);
}
console.log(f("a"), WORD.sticky);
