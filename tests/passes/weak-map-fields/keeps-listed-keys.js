// The new field would be listed.
// with: heap-analysis let-to-var
const items = new WeakMap();
function Stack() { items.set(this, []); }
Stack.prototype.push = function (item) { return items.has(this) && items.get(this).push(item); };
const stack = new Stack();
console.log(stack.push(4), Object.keys(stack).length);
