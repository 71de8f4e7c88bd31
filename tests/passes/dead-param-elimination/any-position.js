// Parameters go from the front and the middle.
// gone: unit
// gone: "cm"
// gone: label
function area(unit, w, label, h) {
  return w * h;
}
console.log(area("cm", 2, "a", 3), area("cm", 4, "b", 5));
