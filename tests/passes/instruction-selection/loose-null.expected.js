export function count(items) {
  let missing = 0;
  for (var item of items) {
    label1: {
      if (item) break label1;
      if (!(item == null)) break label1;
      missing++;
    }
  }
  return missing;
}
console.log(count([null, void 0, 0, "", 0 / 0, false, {}, 1]));
