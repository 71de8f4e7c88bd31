const bump = (point) => point.x++;
function scan(count) {
  for (var i = 0; i < count; i++) {
    var point = { x: i };
    if (i > 0) {
      bump(point);
    }
    console.log(point.x);
  }
}
scan(3);
export {};
