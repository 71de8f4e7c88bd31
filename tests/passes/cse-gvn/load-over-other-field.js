// A store to one field leaves the others as they are.
// with: heap-analysis
// gone: box.width * box.width
function grow(box) {
  box.width++;
  return box.width * box.width + (box.height = 3) + box.width;
}
console.log(grow({ width: 2, height: 1 }));
