function invoke() {}
var known = NaN;
let steps = 0;
class Walker {
  static {
    known = this.prototype.step;
  }
  step() {
    return ++steps;
  }
  static {
    Object.assign(this.prototype, {
      [["st", "ep"].join("")]: () => "replaced"
    });
  }
}
export const walk = (walker) => {
  var walker_1, t, self;
  for (let i = 0; i < 2; i++) {
    console.log((walker_1 = walker, t = walker_1.step, t === known ? (self = walker_1, ++steps) : invoke.call.call(t, walker_1)), steps);
  }
};
walk(new Walker());
