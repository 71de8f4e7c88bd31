// Both branches get the same object.
// with: heap-analysis let-to-var
// gone: point.x
const kept = [];
function scan(count) {
  for (let i = 0; i < count; i++) {
    const point = { x: i };
    if (point.x > 0) kept.push(point);
    if (point.x > 1) kept.push(point);
  }
}
scan(3);
console.log(kept[0] === kept[1], kept[1] === kept[2]);
