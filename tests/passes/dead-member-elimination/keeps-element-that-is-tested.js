// `in` sees the property, though nothing reads its value.
// with: heap-analysis
const names = {};
names[0] = "Slow";
console.log(0 in names);
