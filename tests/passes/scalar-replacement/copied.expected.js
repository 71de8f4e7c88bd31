function walk(steps) {
  var current_23, current_21, current_19, current_17, current_15, current_13, current_11, current_9, current_7, current_5, current_3, current_1, previous, current_24, current_22, current_20, current_18, current_16, current_14, current_12, current_10, current_8, current_6, current_4, current_2;
  var current = { x: 1 };
  current_23 = current, current_21 = current_23.x, current_19 = current_21, current_17 = current_19, current_15 = current_17, current_13 = current_15, current_11 = current_13, current_9 = current_11, current_7 = current_9, current_5 = current_7, current_3 = current_5, current_1 = current_3, previous = current_1;
  for (var i = 0; i < steps; i++) {
    var next = { x: current.x + previous };
    current_24 = current, current_22 = current_24.x, current_20 = current_22, current_18 = current_20, current_16 = current_18, current_14 = current_16, current_12 = current_14, current_10 = current_12, current_8 = current_10, current_6 = current_8, current_4 = current_6, current_2 = current_4, previous = current_2;
    current = next;
  }
  return current.x;
}
console.log(walk(0), walk(6));
export {};
