export function count(end, width, margin) {
  var at = 0;
  var rows = 0;
  if (typeof width === "number" && typeof margin === "number") {
    var t = (width + margin) * 2 - 1;
    while (at < end) {
      at += t;
      rows++;
    }
  } else {
    while (at < end) {
      at += (width + margin) * 2 - 1;
      rows++;
    }
  }
  return rows;
}
console.log(count(100, 3, 1), count(100, "3", 1), count(100, 3, "1"));
