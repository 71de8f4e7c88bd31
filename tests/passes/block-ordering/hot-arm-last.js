// The likelier arm goes last. `>=` would not do as the opposite, because of NaN.
// with: profile --tune=quickjs
// new: if (!(item < 290))
export function run(item) {
  if (item < 290) sum += item; else console.log(item);
}
let sum = 0;
for (let i = 0; i < 292; i++) run(i);
run(NaN);
console.log(sum);
