const WORD = /^a/g;
export function f(text) {
  return WORD.test(text);
}
console.log(f("a"), f("a"));
