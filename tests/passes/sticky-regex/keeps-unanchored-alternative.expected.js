const WORD = /^a|b/;
export function f(text) {
  return WORD.test(text);
}
console.log(f("cb"));
