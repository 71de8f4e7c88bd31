// The file replaces the global.
globalThis.parseInt = 1;
console.log(typeof parseInt);
