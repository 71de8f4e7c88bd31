function grow(self, by) {
  return self.size += by;
}
const box = { size: 1 };
console.log(grow(box, 2), grow(box, 3));
export {};
