var the_pc, the_sum;
const cpu = (the_pc = 0, the_sum = 0, {});
export function step(by) {
  cpu, the_sum += (cpu, the_pc++) * +by;
  return cpu, the_sum;
}
console.log(step(2), step(3));
