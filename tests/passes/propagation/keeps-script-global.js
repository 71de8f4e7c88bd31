// A script's `var` is a property of the global object.
// with: script
var x = 1;
globalThis["x"] = 2;
console.log(x);
