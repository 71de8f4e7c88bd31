function area(w, h) {
  return w * h;
}
console.log(area(2, 3), area(4, 5));
export {};
