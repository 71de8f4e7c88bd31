function receiver() {
  return typeof this;
}
export const box = {
  run() {
    return receiver();
  }
};
console.log(box.run());
