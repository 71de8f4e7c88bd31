// A `var` here would be a property of the global object.
// with: script
let shared = 1;
console.log(shared, "shared" in globalThis);
