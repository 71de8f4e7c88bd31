var t, t_1;
function makePrice(arg) {
  var self = {};
  init(self, arg);
  return self;
}
function toString(self) {
  return self.cents + "c";
}
function init(self, cents) {
  self.cents = cents;
}
class Price {
  constructor(cents) {}
  toString() {}
}
var prices = [(Price, makePrice(2)), null];
for (var i = 0; i < 3; i++) {
  console.log(`${t = prices[i], t && toString(t)}`, String((t_1 = prices[i], t_1 && toString(t_1))));
}
export {};
