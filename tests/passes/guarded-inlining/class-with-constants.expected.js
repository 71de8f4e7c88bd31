var made;
function invoke() {}
var known = NaN;
let factor = Number("3");
let Size = (made = class Size {
  static unit = new Size(1);
  constructor(n) {
    this.n = n;
  }
  twice() {
    return this.n * 2;
  }
}, known = made.prototype.twice, made);
export const show = (list) => {
  var size_1, t, self;
  for (const size of list) {
    console.log((size_1 = size, t = size_1.twice, t === known ? (self = size_1, self.n * 2) : invoke.call.call(t, size_1)) * factor);
  }
};
show([Size.unit, (0, eval)(`(${Error(Size).message})`).unit]);
