// Static fields that only make records cannot replace a method, so a class with no free variable gains none.
// new: made.prototype.twice
let factor = Number("3");
class Size {
  static unit = new Size(1);
  constructor(n) { this.n = n; }
  twice() { return this.n * 2; }
}
export const show = (list) => {
  for (const size of list) console.log(size.twice() * factor);
};
show([Size.unit, (0, eval)(`(${Error(Size).message})`).unit]);
