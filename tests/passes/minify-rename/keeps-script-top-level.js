// Other scripts find these by name.
// with: -Os script
var shared = 1;
function helper() {}
console.log(globalThis.shared, typeof globalThis.helper);
