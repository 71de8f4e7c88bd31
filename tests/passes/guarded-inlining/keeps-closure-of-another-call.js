// Each counter has a variable of its own, which the loop cannot see.
let offset = 1;
export const counter = (count) => ({ tick() { return (count += offset); } });
export const run = (counters) => {
  for (const each of counters) console.log(each.tick() + offset);
};
run([counter(10), counter(20)]);
