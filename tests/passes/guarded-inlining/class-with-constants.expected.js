var made;
var invoke = function () {}.call.bind(function () {}.call);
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
  var size, t, self;
  for (const size_1 of list) {
    console.log((size = size_1, t = size.twice, t === known ? (self = size, self.n * 2) : invoke(t, size)) * factor);
  }
};
show([Size.unit, (0, eval)(`(${Size})`).unit]);
