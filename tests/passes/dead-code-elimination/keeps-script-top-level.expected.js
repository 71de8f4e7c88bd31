function helper() {}
var shared = 1;
console.log(typeof globalThis.helper, globalThis.shared);
