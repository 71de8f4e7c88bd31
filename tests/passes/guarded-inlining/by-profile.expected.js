var made_1, knownClass;
function invoke() {}
var known = NaN;
let made = 0;
const Money = (made_1 = class Self {
  static zero = new Self(0);
  constructor(cents) {
    this.cents = cents;
  }
  add(cents) {
    if (cents < 0) throw new RangeError();
    made++;
    return new Self(this.cents + cents);
  }
}, knownClass = made_1, known = made_1.prototype.add, made_1);
const free = {
  cents: 1,
  add() {
    return this;
  }
};
export const save = (money, times) => {
  for (let i = 0; i < times; i++) {
    var money_1 = money;
    var t_1 = money.add;
    var i_1 = i;
    if (t_1 === known) {
      var self = money;
      var cents = i_1;
      label1: {
        if (i_1 < 0) throw new RangeError();
        made++;
        var t = new knownClass(money.cents + i_1);
        break label1;
      }
    } else {
      t = invoke.call.call(t_1, money, i_1);
    }
    money = t;
  }
  return money.cents + made;
};
console.log(save(Money.zero, 300), save(free, 2));
