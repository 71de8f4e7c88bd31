export function run(item) {
  if (item !== null) {
    sum += item;
  } else {
    console.log("none");
  }
}
let sum = 0;
for (let i = 0; i < 300; i++) {
  run(i);
}
console.log(sum);
