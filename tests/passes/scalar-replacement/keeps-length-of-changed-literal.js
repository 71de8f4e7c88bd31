// A store to an element may lengthen the array.
// with: let-to-var
export function grown(at) {
  const items = [1, 2];
  items[at] = 3;
  return items.length;
}
console.log(grown(5));
