// Most values are settled by a test of their truth.
// with: --tune=quickjs
// new: if (item) break
export function count(items) {
  let missing = 0;
  for (var item of items) if (item == null) missing++;
  return missing;
}
console.log(count([null, undefined, 0, "", NaN, false, {}, 1]));
