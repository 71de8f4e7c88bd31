// The loop takes the method's own steps, so a proxy sees the same, and another `forEach` is still called.
// with: --tune=hermes propagation
// new: i in rows
let seen = 0;
export const total = (rows) => {
  let sum = 0;
  rows.forEach((row) => { sum += row; });
  return sum + seen++;
};
const note = (step) => (...args) => (console.log(step, args[1]), Reflect[step](...args));
console.log(total([1, , 3]), total(new Set([4, 5])), total(new Proxy([6, , 7], { get: note("get"), has: note("has") })));
console.log(total({ length: 2.5, 0: 1, 1: 2, 2: 4, forEach: [].forEach }), total({ length: -1, 0: 1, forEach: [].forEach }));
