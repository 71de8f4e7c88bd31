// { "target": "es2020", "useDefineForClassFields": true }
const note = <T>(text: string, value?: T) => (console.log(text), value as T);
const show = (value: object) => console.log(JSON.stringify(Object.entries(value)));
class Reads { first = this.config?.title; #second = this.config?.title; empty?: number; constructor(private config: { title: string }) {} second() { return this.#second; } }
show(new Reads({ title: "ok" }));
console.log(new Reads({ title: "ok" }).second());
class OnlyPrivate { #copy = this.value; constructor(public value: number) {} copy() { return this.#copy; } }
console.log(new OnlyPrivate(1).copy());
class Base { inherited = 1; set hooked(value: number) { note("setter " + value); } }
class Derived extends Base {
  inherited = this.inherited + 1;
  [note("key", "computed")] = this.read();
  hooked = 3;
  constructor(readonly size: number) { note("before"); super(); note("after " + (this as any).computed); }
  read() { return this.size; }
}
show(new Derived(5));
class Hooked extends Base { constructor(public hooked: number) { super(); } }
show(new Hooked(6));
class Watched { constructor() { return new Proxy({}, { defineProperty: (target, key, { value }) => note(`define ${String(key)} ${value}`, Reflect.set(target, key, value)) }); } }
class Proxied extends Watched { count = 0; constructor(public size: number) { super(); } }
new Proxied(7);
class Defaults { field = note("field", 1); constructor(plain = note("default", 2)) { note("body"); } }
show(new Defaults());
class Inert { list = []; count = 0; none?: string; constructor(public name = "n") {} }
show(new Inert());
const Expression = class { twice = this.value * 2; constructor(public value: number) {} };
show(new Expression(4));
class Parent { static shared = 1; }
class Child extends Parent { static shared: number; static own = 2; }
console.log(Child.shared, Object.keys(Child).join());
