// One alternative can match anywhere.
// with: --tune=quickjs
const WORD = /^a|b/;
export function f(text) {
  return WORD.test(text);
}
console.log(f("cb"));
