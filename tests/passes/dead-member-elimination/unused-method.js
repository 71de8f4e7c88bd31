// Nothing calls `shrink`, and no instance leaves the file.
// with: heap-analysis
// gone: this.size -= 1
class Box {
  constructor() { this.size = 1; }
  grow() { return this.size += 1; }
  shrink() { return this.size -= 1; }
}
console.log(new Box().grow());
