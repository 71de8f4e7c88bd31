function invoke() {}
var forEach = [].forEach;
let seen = 0;
export const total = (rows) => {
  let sum = 0;
  var rows_1 = rows;
  var t = rows.forEach;
  if (t === forEach && typeof rows === "object") {
    var t_1 = void 0;
    var t_2 = rows.length - 1;
    for (var i = 0; i <= t_2; i++) {
      if (i in rows) {
        var item = rows[i];
        ((row) => {
          sum += row;
        })(item);
      }
    }
    void 0;
  } else {
    invoke.call.call(t, rows, (row) => {
      sum += row;
    });
  }
  return sum + seen++;
};
const note = (step) => (...args) => (console.log(step, args[1]), Reflect[step](...args));
console.log(total([1, , 3]), total(new Set([4, 5])), total(new Proxy([6, , 7], { get: note("get"), has: note("has") })));
console.log(total({ length: 2.5, 0: 1, 1: 2, 2: 4, forEach: [].forEach }), total({ length: -1, 0: 1, forEach: [].forEach }));
