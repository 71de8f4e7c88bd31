// The method is taken before any static code can replace it.
// new: static { known = this.prototype.step; }
let steps = 0;
class Walker {
  step() { return ++steps; }
  static { Object.assign(this.prototype, { [["st", "ep"].join("")]: () => "replaced" }); }
}
export const walk = (walker) => {
  for (let i = 0; i < 2; i++) console.log(walker.step(), steps);
};
walk(new Walker());
