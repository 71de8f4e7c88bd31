const kept = [];
function scan(count) {
  var i_1, t, point, point_1;
  for (var i = 0; i < count; i++) {
    var point_2 = (i_1 = i, t = i * i, point = i_1, point_1 = t, true);
    if (point % 3 === 0) {
      kept.push(point_2 === true ? point_2 = { x: point, y: point_1 } : point_2);
    }
  }
}
scan(7);
console.log(kept.length, kept[2].y);
export {};
