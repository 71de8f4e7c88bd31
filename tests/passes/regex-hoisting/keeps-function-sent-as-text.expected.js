export function f(text) {
  return /a/.test(text);
}
console.log(new Function(`return ${f}`)()("a"));
