// Each copy makes a closure with one callback.
// with: heap-analysis
// new: checked_1
function checked(operation) {
  return (a, b) => operation(Number(a), Number(b));
}
const table = [checked((a, b) => a + b), checked((a, b) => a * b)];
console.log(table[0]("2", 3), table[1]("2", 3));
