export function f() {
  const written = [1, , 3];
  const sized = new Array(2);
  const stretched = [1];
  stretched[3] = 4;
  let calls = 0;
  var written_1 = written;
  var t = void 0;
  var t_1 = written_1.length;
  for (var i = 0; i < t_1; i++) {
    var item = written_1[i];
    if (item !== void 0 || i in written_1) {
      (() => calls++)();
    }
  }
  t;
  var sized_1 = sized;
  var t_2 = void 0;
  var t_3 = sized_1.length;
  for (var i_1 = 0; i_1 < t_3; i_1++) {
    var item_1 = sized_1[i_1];
    if (item_1 !== void 0 || i_1 in sized_1) {
      (() => calls++)();
    }
  }
  t_2;
  var stretched_1 = stretched;
  var t_4 = void 0;
  var t_5 = stretched_1.length;
  for (var i_2 = 0; i_2 < t_5; i_2++) {
    var item_2 = stretched_1[i_2];
    if (item_2 !== void 0 || i_2 in stretched_1) {
      (() => calls++)();
    }
  }
  t_4;
  return calls;
}
console.log(f());
