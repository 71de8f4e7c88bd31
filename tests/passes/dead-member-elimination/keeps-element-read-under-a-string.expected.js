const names = {};
names[0] = "Slow";
console.log(names[0]);
export {};
