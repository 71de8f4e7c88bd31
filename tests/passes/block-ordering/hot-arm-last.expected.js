export function run(item) {
  if (!(item < 290)) {
    console.log(item);
  } else {
    sum += item;
  }
}
let sum = 0;
for (let i = 0; i < 292; i++) {
  run(i);
}
run(NaN);
console.log(sum);
