var x = 1;
globalThis.x = 2;
console.log(x);
