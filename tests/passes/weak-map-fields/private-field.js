// The keys stay in the file, and nothing lists their properties.
// with: heap-analysis let-to-var
// gone: items.get
const items = new WeakMap();
function Stack() { items.set(this, []); }
Stack.prototype.push = function (item) { return items.has(this) && items.get(this).push(item); };
const stack = new Stack();
console.log(stack.push(4));
