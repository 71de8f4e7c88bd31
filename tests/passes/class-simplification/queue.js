// Fields and methods get names that nothing else has.
// with: heap-analysis
// gone: #
class Queue {
  #items = [];
  $items = "other";
  #last() {
    return this.#items[this.#items.length - 1];
  }
  add(item) {
    this.#items.push(item);
    return this.#last() + this.$items;
  }
}
console.log(new Queue().add(1));
