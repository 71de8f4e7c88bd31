// { "target": "es2022" }
const note = <T>(text: string, value?: T) => (console.log(text), value as T);
class Base { set hooked(value: number) { note("setter " + value); } constructor(...all: unknown[]) { note("base " + all.length); } }
class Fields extends Base {
  hooked = 1;
  empty: number;
  #secret = note("secret", 2);
  [note("key a", "a")] = note("value a", this.#secret);
  static [note("key s", "s")] = note("static s", this.name);
  [note("key m", "m")]() {}
  static { note("block"); }
  [note("key b", "b")]: number;
  [note("key c", "c")] = () => {};
  static inherited = super.name;
  constructor(public first: number, private readonly second = first + 1, plain?: number) {
    note("before");
    super();
    note("after " + this.second);
  }
}
console.log(JSON.stringify(Object.entries(new Fields(1))));
console.log(Object.keys(Fields).join(), Object.getOwnPropertyNames(Fields).length, Fields.length, Fields.inherited);
class Implicit extends Base { value = 1; }
console.log(new Implicit(1, 2).value, Implicit.length);
const make = (key: string) => { const Made = class { [key] = key; }; return Made; };
const [One, Two] = [make("one"), make("two")];
console.log(JSON.stringify([new One(), new Two()]));
class Guarded extends Base { constructor(public value: number) { try { super(); note("" + this.value); } finally {} } }
new Guarded(7);
