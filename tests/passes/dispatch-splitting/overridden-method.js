// One method overrides the other, and the receiver and the argument are each evaluated once.
// with: heap-analysis let-to-var inlining --tune=quickjs
// gone: .price(
class Ticket {
  price(base) { return base + 1; }
}
class Reduced extends Ticket {
  price(base) { return base / 2; }
}
function total(tickets) {
  let sum = 0, at = 0, base = 10;
  while (at < tickets.length) sum += tickets[at++].price(base++);
  return sum;
}
console.log(total([new Ticket(), new Reduced(), new Ticket()]), total([new Reduced()]));
