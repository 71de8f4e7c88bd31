// A standard global is there.
// gone: typeof
console.log(typeof Math, typeof parseInt);
