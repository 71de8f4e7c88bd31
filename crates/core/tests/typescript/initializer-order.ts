// { "target": "es2022", "useDefineForClassFields": false, "experimentalDecorators": false }
const note = <T>(text: string, value?: T) => (console.log(text), value as T);
const watch = (_: unknown, context: any): any => {
  context.addInitializer(function (this: any) { console.log("after", context.name, JSON.stringify(Object.entries(this))); });
};
class Method { constructor(public size: number) {} @watch open() {} }
new Method(1);
class Alone { @watch open() {} }
new Alone();
class Private { #copy = note("private " + this.size); constructor(public size: number) {} @watch open() {} }
new Private(2);
class Fields { before = this.size; @watch field = 1; after = 2; constructor(public size: number) {} @watch get open() { return 1; } }
new Fields(3);
class Last { constructor(public size: number) { note("body"); } @watch field = this.size; }
new Last(4);
class Stored { constructor(public size: number) {} @watch accessor kept = note("kept " + this.size); }
new Stored(5);
class Plain { constructor(public size: number) {} accessor kept = this.size; }
console.log(new Plain(6).kept);
class Derived extends Method { extra = this.more; constructor(public more: number) { super(7); note("body"); } @watch close() {} }
new Derived(8);
class Statics { static first = note("first", 1); @watch static make() {} @watch static second = 2; static { note("block"); } }
