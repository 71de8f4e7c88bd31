// The code that gets the object changes it.
// with: heap-analysis let-to-var
const bump = (point) => point.x++;
function scan(count) {
  for (let i = 0; i < count; i++) {
    const point = { x: i };
    if (i > 0) bump(point);
    console.log(point.x);
  }
}
scan(3);
