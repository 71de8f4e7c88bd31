// Standard constants and the parts of a string are read.
// gone: Math.PI
// gone: .length
// gone: [1]
console.log(Math.PI, "abc".length, "abc"[1]);
