console.log(early(), [0].map(() => later()).join());
function early() {
  return 1;
}
function later() {
  return 2;
}
function seen() {}
function receiver() {
  return typeof this;
}
function count() {
  return arguments.length;
}
console.log(typeof seen.prototype, receiver(), count(1, 2));
export {};
