// Two classes each have a `#count`, which is updated in place and read from another instance.
// with: heap-analysis let-to-var
// gone: #
class Counter {
  #count = 0;
  up() { return ++this.#count; }
  lead(other) { return this.#count - other.#count; }
}
class Timer {
  #count = 10;
  down() { return this.#count -= 2; }
}
const counter = new Counter();
console.log(counter.up(), new Timer().down(), counter.lead(new Counter()));
