// An element may be missing, and the call then still fails.
// with: heap-analysis let-to-var
// gone: .area()
class Square {
  area() {
    return 4;
  }
}
const squares = [new Square()];
for (let i = 0; i < 2; i++) {
  try {
    console.log(squares[i].area());
  } catch {
    console.log("missing");
  }
}
