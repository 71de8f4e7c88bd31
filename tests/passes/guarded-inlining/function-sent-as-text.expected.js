var $burnish0, made;
$burnish0 = NaN;
export const box = (made = {
  size() {
    return 3;
  }
}, $burnish0 = made.size, made);
export const measure = (list) => {
  var item_1, t, self;
  let sum = 0;
  for (const item of list) {
    sum += (item_1 = item, t = item_1.size, typeof $burnish0 === "function" && t === $burnish0 ? (self = item_1, 3) : Function.prototype.call.call(t, item_1));
  }
  return sum;
};
console.log(measure([box]), (0, eval)(`(${Error(measure).message})`)([box, box]));
