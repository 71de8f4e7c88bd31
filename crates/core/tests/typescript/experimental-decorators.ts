// { "target": "es2022", "experimentalDecorators": true }
const trace = (label: string): any => {
  console.log("evaluate", label);
  return (...all: any[]) => console.log("apply", label, all.length, typeof all[0], all[1], typeof all[2]);
};
const replace = (base: any): any => class Replacement extends base { static replaced = true; };
const constant = (value: number): any => () => ({ value, configurable: true });
let keys = 0;
@trace("class 1") @replace @trace("class 2")
class Subject {
  @trace("static") static self = Subject;
  @trace("field") field = 1;
  @trace("declared") declare declared: number;
  constructor(@trace("constructor 0") a?: number, @trace("constructor 1") b?: number) {}
  @trace("method 1") @trace("method 2") method(@trace("parameter") a: number) { return Subject; }
  @trace("getter") get pair() { return 1; }
  set pair(@trace("setter parameter") value) {}
  @trace("computed") ["key" + ++keys]() {}
  @constant(5) changed() {}
  @trace("accessor") accessor stored = 2;
}
const subject: any = new Subject();
console.log(Subject.name, Subject.self.name, subject.method(0) === Subject, subject.changed, subject.stored, keys);
class Private { static #label = "private"; @trace(Private.#label) method() {} }
namespace Space { @replace export class Inner {} export namespace Inner { export const extra = 1; } }
console.log(Space.Inner.name, Space.Inner.extra);
const made = [1, 2].map((id) => { @replace class Local { static id = id; static me() { return Local.id; } } return Local; });
console.log(made[0].me(), made[1].me());
