export function count(items) {
  let missing = 0;
  for (var item of items) {
    if (!item && item == null) {
      missing++;
    }
  }
  return missing;
}
console.log(count([null, void 0, 0, "", 0 / 0, false, {}, 1]));
