// For size, an error is made by a call.
// with: -Os
// gone: new RangeError
console.log(new RangeError("far", { cause: 1 }) instanceof RangeError);
