class Queue {
  $items18 = [];
  $items = "other";
  $last() {
    return this.$items18[this.$items18.length - 1];
  }
  add(item) {
    this.$items18.push(item);
    return this.$last() + this.$items;
  }
}
console.log(new Queue().add(1));
export {};
