// The accessor's name is also read on parsed data, and the method's own name is read.
// with: --assume=whole-program
class Order {
  get unitPrice() { return 1; }
  describeOrder() {}
}
const text = String.fromCharCode(123, 34, 117, 110, 105, 116, 80, 114, 105, 99, 101, 34, 58, 55, 125);
console.log([new Order(), JSON.parse(text)].map((order) => order.unitPrice).join(), new Order().describeOrder.name);
