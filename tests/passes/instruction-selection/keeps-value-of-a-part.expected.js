export const first = (a, b) => a || b;
let last;
for (let i = 1; i < 400; i++) {
  last = first(i, 0);
}
console.log(last);
