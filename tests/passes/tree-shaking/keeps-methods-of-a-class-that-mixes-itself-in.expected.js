class Named {
  greetByName() {
    return this.fullName();
  }
  static mixInto(Target) {
    const copy = (name) => Target.prototype[name] = this.prototype[name];
    Object.getOwnPropertyNames(this.prototype).slice(1).forEach(copy);
  }
}
class Person {
  fullName() {
    return "Ada";
  }
}
Named.mixInto(Person);
console.log(new Person().greetByName());
export {};
