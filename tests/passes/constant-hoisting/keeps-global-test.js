// A global or sticky test would go on from its last match.
function f(text) {
  return [/a/g.test(text), /a/y.test(text)];
}
console.log(f("a"), f("a"));
