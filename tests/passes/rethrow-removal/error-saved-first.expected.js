export function find(items, test) {
  var failed = false;
  for (var i = 0; i < items.length; i++) {
    if (test(items[i])) return i;
  }
  return -1;
}
console.log(find([1, 2], (n) => n > 1), find([], null));
try {
  find([1], () => {
    throw "no";
  });
} catch (e) {
  console.log(e);
}
