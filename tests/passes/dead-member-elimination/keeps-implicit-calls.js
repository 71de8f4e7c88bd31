// The language calls these by itself.
// with: heap-analysis
const counter = { valueOf() { return 2; }, toJSON() { return "two"; } };
const once = {};
once[Symbol.iterator] = () => ({ next: () => ({ done: false, value: 1 }), return() { console.log("closed"); return {}; } });
const [first] = once;
console.log(counter + first, JSON.stringify(counter));
