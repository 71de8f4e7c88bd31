export function count(times) {
  var all = [];
  for (var key = 0; key < times; key++) {
    all = all.concat({ key, twice: key * 2 });
  }
  return all.length;
}
console.log(count(3));
