export function f(box) {
  label1: {
    if (box.width > 9) break label1;
    if (box.height > 9) break label1;
    console.log("small");
  }
}
f({ width: 1, height: 1 });
f({ width: 10 });
