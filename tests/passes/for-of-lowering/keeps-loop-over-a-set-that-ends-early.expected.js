const sizes = new Set([1, 2, 3]);
export function show() {
  for (var size of sizes) {
    console.log(size);
    if (size === 2) break;
  }
}
show();
