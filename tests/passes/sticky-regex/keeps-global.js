// A global pattern goes on from its last match.
// with: --tune=quickjs
const WORD = /^a/g;
export function f(text) {
  return WORD.test(text);
}
console.log(f("a"), f("a"));
