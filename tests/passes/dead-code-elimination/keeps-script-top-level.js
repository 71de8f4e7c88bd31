// Other scripts can see what this one declares.
// with: script
function helper() {}
var shared = 1;
console.log(typeof globalThis.helper, globalThis.shared);
