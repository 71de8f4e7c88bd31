// A loop over an array of the file's own counts through it, and its jumps still work.
// with: heap-analysis
// gone: of sizes
const sizes = [1, 2, 3, 4];
export function f(skip, stop) {
  for (const size of sizes) {
    if (size === skip) continue;
    if (size === stop) break;
    console.log(size);
  }
}
f(2, 4);
