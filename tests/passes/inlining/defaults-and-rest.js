// Defaults and rest parameters are bound after all arguments have run.
// with: dead-code-elimination
// gone: gather
const gather = (first = console.log("default"), ...others) => others;
export const f = function (run) {
  return gather(undefined, run(), 2);
};
console.log(f(() => (console.log("argument"), 1)));
