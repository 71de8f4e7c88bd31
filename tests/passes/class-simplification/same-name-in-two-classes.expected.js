class Counter {
  $count = 0;
  up() {
    return ++this.$count;
  }
  lead(other) {
    return this.$count - other.$count;
  }
}
class Timer {
  $count20 = 10;
  down() {
    return this.$count20 -= 2;
  }
}
var counter = new Counter();
console.log(counter.up(), new Timer().down(), counter.lead(new Counter()));
export {};
