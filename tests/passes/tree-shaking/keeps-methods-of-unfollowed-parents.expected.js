class Model {
  saveModel() {
    return 1;
  }
  static deriveModel() {
    return class extends this {
      runModel() {
        return this.saveModel();
      }
    };
  }
}
class Note {
  printNote() {
    return 2;
  }
}
class Memo extends new Note().constructor {}
class Seed {
  growSeed() {
    return 3;
  }
}
function Plant() {}
Plant.prototype = new Seed();
class Tree extends Plant {}
class Frame {
  drawFrame() {
    return this.innerPart();
  }
}
class Pane extends new Frame().constructor {
  innerPart() {
    return 4;
  }
}
console.log(new (Model.deriveModel())().runModel(), new Memo().printNote(), new Tree().growSeed(), new Pane().drawFrame());
export {};
