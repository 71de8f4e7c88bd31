const scale = (value, index, list, factor = 2) => value * factor;
console.log(scale(1), [3].map(scale)[0]);
export {};
