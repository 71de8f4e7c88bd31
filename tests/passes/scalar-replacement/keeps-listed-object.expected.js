const cpu = { pc: 0, sum: 0 };
export function step() {
  cpu.sum += cpu.pc++;
  return Object.keys(cpu).length;
}
console.log(step(), step());
