var made;
var known = NaN;
let total = 0;
const add = (made = { add: (n) => {
  total += n;
} }.add, known = made, made);
export const each = (count, visit) => {
  var visit_1, i_1, n;
  var i = 0;
  if (visit === known) {
    for (; i < count; i++) {
      visit_1 = visit, i_1 = i, visit, n = i, total += i, void 0;
    }
  } else {
    for (; i < count; i++) {
      visit(i);
    }
  }
  return total;
};
console.log(each(300, add), each(2, console.log));
