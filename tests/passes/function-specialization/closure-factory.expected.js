function checked(operation) {
  return (a, b) => operation(Number(a), Number(b));
}
function checked_1(operation) {
  return (a, b) => operation(Number(a), Number(b));
}
const table = [checked((a, b) => a + b), checked_1((a, b) => a * b)];
console.log(table[0]("2", 3), table[1]("2", 3));
export {};
