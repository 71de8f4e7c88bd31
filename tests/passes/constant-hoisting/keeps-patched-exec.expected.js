const seen = new Set();
RegExp.prototype.exec = function () {
  seen.add(this);
  return null;
};
function f(text) {
  return /a/.test(text);
}
f("a");
f("a");
console.log(seen.size);
export {};
