// `concat` would take an array apart.
// with: heap-analysis let-to-var --tune=quickjs
export function count(times) {
  let all = [];
  for (let key = 0; key < times; key++) all = all.concat({ key, twice: key * 2 });
  return all.length;
}
console.log(count(3));
