// { "target": "es2020", "experimentalDecorators": true }
const describe = (): string => typeof Simple;
class Simple { static first = 1; static seen = describe(); }
console.log(JSON.stringify(Object.entries(Simple)));
function count(): number { return Scoped.next(); }
class Scoped extends Simple {
  static #count = 10;
  static first = this.first + 1;
  static [describe()] = count();
  static { var local = count(); console.log(local); }
  static next() { return ++Scoped.#count; }
}
console.log(JSON.stringify(Object.entries(Scoped)), typeof (globalThis as any).local);
const swap: any = (base: any) => (console.log("decorate", base.value), class extends base {});
@swap class Decorated { static value = describe(); static self = Decorated; }
console.log(Decorated.self === Object.getPrototypeOf(Decorated));
