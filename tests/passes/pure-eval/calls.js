// Built-ins run on constants.
// gone: Math.max
// gone: toUpperCase
// gone: parseInt
console.log(Math.max(2, 7), "abc".toUpperCase(), parseInt("ff", 16));
