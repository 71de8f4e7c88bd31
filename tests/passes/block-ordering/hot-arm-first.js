// The arm that never ran goes last.
// with: profile --tune=v8
// new: item !== null
export function run(item) {
  if (item === null) console.log("none"); else sum += item;
}
let sum = 0;
for (let i = 0; i < 300; i++) run(i);
console.log(sum);
