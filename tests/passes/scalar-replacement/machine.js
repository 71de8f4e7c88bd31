// The registers of the one machine become variables.
// with: heap-analysis let-to-var --tune=quickjs
// gone: cpu.pc++
const cpu = { pc: 0, sum: 0 };
export function step(by) { cpu.sum += cpu.pc++ * +by; return cpu.sum; }
console.log(step(2), step(3));
