globalThis.parseInt = 1;
console.log(typeof parseInt);
export {};
