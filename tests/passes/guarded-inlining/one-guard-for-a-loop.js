// One guard serves every call of a variable.
// with: profile propagation
// new: if (visit === known) {
let total = 0;
const add = (n) => { total += n; };
export const each = (count, visit) => {
  for (var i = 0; i < count; i++) visit(i);
  return total;
};
console.log(each(300, add), each(2, console.log));
