// The point is made only if it is kept.
// with: heap-analysis let-to-var
// gone: point.x
const kept = [];
function scan(count) {
  for (let i = 0; i < count; i++) {
    const point = { x: i, y: i * i };
    if (point.x % 3 === 0) kept.push(point);
  }
}
scan(7);
console.log(kept.length, kept[2].y);
