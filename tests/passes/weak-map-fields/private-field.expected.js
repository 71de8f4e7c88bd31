var items = new WeakMap();
function Stack() {
  this["#items"] = [];
}
Stack.prototype.push = function (item) {
  return this["#items"] !== void 0 && this["#items"].push(item);
};
var stack = new Stack();
console.log(stack.push(4));
export {};
