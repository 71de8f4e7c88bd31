// Every use passes a receiver.
// gone: .call(
function grow(by) { return this.size += by; }
const box = { size: 1 };
console.log(grow.call(box, 2), grow.apply(box, [3]));
