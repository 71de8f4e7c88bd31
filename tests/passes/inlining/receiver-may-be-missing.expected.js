class Square {
  area() {
    return 4;
  }
}
var squares = [new Square()];
for (var i = 0; i < 2; i++) {
  try {
    console.log((squares[i].area, 4));
  } catch {
    console.log("missing");
  }
}
export {};
