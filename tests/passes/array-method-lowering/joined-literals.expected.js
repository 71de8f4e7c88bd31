function bounds(low, high) {
  return [low, low + 1, high];
}
console.log(bounds(1, 5).join(), bounds(0, 9).length);
export {};
