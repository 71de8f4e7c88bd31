class Ticket {
  price(base) {
    return base + 1;
  }
}
var price = Ticket.prototype.price;
class Reduced extends Ticket {
  price(base) {
    return base / 2;
  }
}
function total(tickets) {
  var t, t_1, self, self_1;
  var sum = 0;
  var at = 0;
  var base = 10;
  while (at < tickets.length) {
    sum += (t = tickets[at++], t_1 = base++, t.price === price ? (self = t, t_1 + 1) : (self_1 = t, t_1 / 2));
  }
  return sum;
}
console.log(total([new Ticket(), new Reduced(), new Ticket()]), total([new Reduced()]));
export {};
