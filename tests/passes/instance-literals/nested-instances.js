// A class with methods and a static field qualifies, and one `new` may be an argument of another.
// with: --tune=quickjs
// gone: new Link(
class Link {
  static end = null;
  value; next;
  constructor(value, next) { this.value = value; this.next = next; }
  show() { return this.value + (this.next ? " " + this.next.show() : ""); }
}
let list = Link.end, count = 0;
while (count < 4) list = new Link(count++, new Link(count++, list));
console.log(list.show());
