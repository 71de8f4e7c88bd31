// Each use of a mixin gets a class of its own.
// with: let-to-var
// new: step_1(
const loud = (Base) => class extends Base { say() { return super.say() + "!"; } };
class Cat { say() { return "meow"; } }
class Dog { say() { return "woof"; } }
const LoudCat = loud(Cat), LoudDog = loud(Dog);
console.log(new LoudCat().say(), new LoudDog().say());
