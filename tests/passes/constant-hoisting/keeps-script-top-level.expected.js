function cell(x) {
  return Math.floor(x / 8);
}
console.log(cell(20), Object.keys(globalThis).sort());
