class Box {
  constructor() {
    this.size = 1;
  }
  grow() {
    return this.size += 1;
  }
}
console.log(new Box().grow());
export {};
