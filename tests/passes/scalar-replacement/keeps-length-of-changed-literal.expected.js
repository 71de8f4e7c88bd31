export function grown(at) {
  var items = [1, 2];
  items[at] = 3;
  return items.length;
}
console.log(grown(5));
