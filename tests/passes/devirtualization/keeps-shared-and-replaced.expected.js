class Disc {
  areaOf() {
    return 1;
  }
  paintIt() {
    return 2;
  }
  maybeRun() {
    return 3;
  }
  indexOf() {
    return 4;
  }
}
class Square {
  areaOf() {
    return 5;
  }
}
const [disc, square] = [new Disc(), new Square()];
disc.paintIt = () => 6;
console.log(disc.areaOf(), square.areaOf(), disc.paintIt(), square.maybeRun?.(), disc.maybeRun(), [7].indexOf(7), disc.indexOf());
export {};
