export const f = function (run) {
  var others;
  return others = [run(), 2], void 0 === void 0 && console.log("default"), others;
};
console.log(f(() => (console.log("argument"), 1)));
