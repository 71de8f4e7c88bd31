const WORD = /^a/m;
export function f(text) {
  return WORD.test(text);
}
console.log(f("b\na"));
