// The callee's `#size` is not the caller's.
let peek;
class Box {
  #size = 1;
  static {
    peek = (box) => box.#size;
  }
}
export class Other {
  #size = 2;
  static run(box) {
    return peek(box);
  }
}
console.log(Other.run(new Box()));
