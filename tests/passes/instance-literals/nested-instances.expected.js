class Link {
  static end = null;
  value;
  next;
  constructor(value, next) {
    this.value = value;
    this.next = next;
  }
  show() {
    return this.value + (this.next ? " " + this.next.show() : "");
  }
}
let list = Link.end;
let count = 0;
while (count < 4) {
  list = { __proto__: Link.prototype, value: count++, next: { __proto__: Link.prototype, value: count++, next: list } };
}
console.log(list.show());
export {};
