var step = (Base) => class extends Base {
  say() {
    return super.say() + "!";
  }
};
var step_1 = (Base) => class extends Base {
  say() {
    return super.say() + "!";
  }
};
var loud = (Base) => class extends Base {
  say() {
    return super.say() + "!";
  }
};
class Cat {
  say() {
    return "meow";
  }
}
class Dog {
  say() {
    return "woof";
  }
}
var LoudCat = (void 0, step(Cat));
var LoudDog = (void 0, step_1(Dog));
console.log(new LoudCat().say(), new LoudDog().say());
export {};
