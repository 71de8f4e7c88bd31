const items = new WeakMap();
function Stack() {
  items.set(this, []);
}
Stack.prototype.push = function (item) {
  return items.has(this) && items.get(this).push(item);
};
var stack = new Stack();
console.log(stack.push(4), Object.keys(stack).length);
export {};
