function grow(box) {
  var t;
  box.width++;
  return (t = box.width) * t + (box.height = 3) + t;
}
console.log(grow({ width: 2, height: 1 }));
export {};
