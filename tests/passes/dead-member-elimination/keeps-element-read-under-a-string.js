// A string that spells the number reads the same property.
// with: heap-analysis
const names = {};
names[0] = "Slow";
console.log(names["0"]);
