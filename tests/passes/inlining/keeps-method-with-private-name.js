// A private name means nothing outside its class.
// with: heap-analysis
class Counter {
  #count = 1;
  read() {
    return this.#count;
  }
}
const counter = new Counter();
export function f() {
  return counter.read();
}
console.log(f.call(null));
