// The profile picks among methods of one name, and the class is named outside itself.
// with: profile propagation
// new: new knownClass(
let made = 0;
const Money = class Self {
  static zero = new Self(0);
  constructor(cents) { this.cents = cents; }
  add(cents) { if (cents < 0) throw new RangeError(); made++; return new Self(this.cents + cents); }
};
const free = { cents: 1, add() { return this; } };
export const save = (money, times) => {
  for (let i = 0; i < times; i++) money = money.add(i);
  return money.cents + made;
};
console.log(save(Money.zero, 300), save(free, 2));
