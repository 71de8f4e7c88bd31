// A conversion calls `toString` on an instance, and on nothing else.
// with: heap-analysis partial-evaluation let-to-var
// gone: new Price
class Price {
  constructor(cents) { this.cents = cents; }
  toString() { return this.cents + "c"; }
}
const prices = [new Price(2), null];
for (let i = 0; i < 3; i++) console.log(`${prices[i]}`, String(prices[i]));
