export function run(kind) {
  let n;
  if (kind === 4) {
    n = 30;
  } else if (kind === 1 || kind === 2) {
    n = 10;
  } else if (kind === 3) {
    n = 20;
  } else {
    n = 0;
  }
  return n;
}
let sum = 0;
for (let i = 0; i < 300; i++) {
  sum += run(i % 20 ? 4 : i / 20);
}
console.log(sum);
