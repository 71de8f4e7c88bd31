var t;
const queue = {
  compare: (a, b) => a - b
};
console.log((t = queue.compare, t(5, 3)));
export {};
