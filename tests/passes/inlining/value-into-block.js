// A value moves into the statement that opens a block.
// gone: size
export function f(box) {
  const size = box.width;
  checks: {
    if (size > 9) break checks;
    if (box.height > 9) break checks;
    console.log("small");
  }
}
f({ width: 1, height: 1 });
f({ width: 10 });
