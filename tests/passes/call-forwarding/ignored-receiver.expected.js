const queue = {
  compare: (a, b) => a - b
};
console.log((0, queue.compare)(5, 3));
export {};
