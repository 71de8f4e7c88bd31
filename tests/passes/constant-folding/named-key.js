// A constant key becomes a name.
// new: box.size
export function f(box) {
  return box["si" + "ze"];
}
console.log(f({ size: 1 }));
