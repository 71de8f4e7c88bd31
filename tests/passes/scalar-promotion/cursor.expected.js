const skip = (cursor) => cursor.at += 2;
function sum(cursor, end) {
  var t;
  var total = 0;
  var at = cursor.at;
  while (at < end) {
    total += (t = at++, cursor.at = at, t);
    if (at === 3) {
      skip(cursor);
      at = cursor.at;
    }
  }
  return total;
}
var cursor = { at: 0 };
console.log(sum(cursor, 8), cursor.at);
export {};
