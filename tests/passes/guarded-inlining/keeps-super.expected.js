let sum = 0;
export class Row extends Array {
  add() {
    super.forEach((item) => {
      sum += item;
    });
    return sum;
  }
}
console.log(Row.of(1, 2).add());
