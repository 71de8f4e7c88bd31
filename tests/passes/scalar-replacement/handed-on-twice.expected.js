const kept = [];
function scan(count) {
  var i_1, point;
  for (var i = 0; i < count; i++) {
    var point_1 = (i_1 = i, point = i_1, true);
    if (point > 0) {
      kept.push(point_1 === true ? point_1 = { x: point } : point_1);
    }
    if (point > 1) {
      kept.push(point_1 === true ? point_1 = { x: point } : point_1);
    }
  }
}
scan(3);
console.log(kept[0] === kept[1], kept[1] === kept[2]);
export {};
