const names = {};
names[0] = "Slow";
console.log(0 in names);
export {};
