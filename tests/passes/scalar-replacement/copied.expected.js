function walk(steps) {
  var t, t_1, next;
  t = 1, current = t;
  var previous = current;
  for (var i = 0; i < steps; i++) {
    t_1 = current + previous, next = t_1;
    previous = current;
    var current = next;
  }
  return current;
}
console.log(walk(0), walk(6));
export {};
