export function spread(a, b) {
  var a_1, b_1, t, corners, corners_1, corners_2;
  a_1 = a, b_1 = b, t = a * b, corners = a_1, corners_1 = b_1, corners_2 = t;
  return Math.max(corners, corners_1, corners_2) - Math.min(corners, corners_1, corners_2);
}
console.log(spread(2, -3));
