// A callee changes an operand in between.
let x = 1;
export const f = function (run) {
  const first = x * 3 + 1;
  run();
  return [first, x * 3 + 1];
};
console.log(f(() => x++));
