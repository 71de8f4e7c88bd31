// { "target": "es2022", "experimentalDecorators": false }
(Symbol as any).metadata ??= Symbol("metadata");
const note = <T>(text: string, value?: T) => (console.log(text), value as T);
const access: Record<string, any> = {};
const trace = (label: string): any => note("evaluate " + label, (value: any, context: any) => {
  note(`apply ${label}: ${context.kind} ${String(context.name)} ${context.static} ${context.private} ${typeof value}`);
  access[label] = context.access;
  context.metadata[label] = true;
  context.addInitializer(function (this: any) { note(`added ${label} on ${typeof this}`); });
  if (context.kind === "field") return (first: string) => note("initialize " + label, `${first}+${label}`);
  if (context.kind === "accessor") return { get() { return value.get.call(this) + "!"; }, init: (first: string) => `${first}+${label}` };
  if (context.kind === "method" || context.kind === "getter") return function (this: any) { return `${label}(${value.call(this)})`; };
});
class Base { inherited() { return "base"; } }
@trace("class 1") @trace("class 2")
class Subject extends note("extends", Base) {
  @trace("field 1") @trace("field 2") field = note("field value", "f");
  plain = note("plain value");
  @trace("static field") static shared = "s";
  @trace("method") [note("key", "method")]() { return "m"; }
  @trace("private method") #hidden() { return this.inherited(); }
  @trace("static method") static make() { return "made"; }
  static { note("static block"); }
  @trace("getter") get size() { return 1; }
  @trace("private setter") set #sink(value: string) { note("sink " + value); }
  @trace("accessor") accessor stored = "a";
  @trace("private accessor") accessor #kept = "k";
  @trace("private field") #own;
  static accessor count = 0;
  reveal() { this.#sink = "x"; this.#kept = "new"; return [this.#hidden(), this.#kept, this.#own].join(); }
}
const subject: any = new Subject();
console.log(subject.field, Subject.shared, subject.method(), Subject.make(), subject.size, subject.stored, subject.reveal());
access["private field"].set(subject, "set");
console.log(access["private field"].get(subject), access["private field"].has({}), Object.keys(access["private setter"]).join());
console.log(Object.keys(subject).join(), Object.getOwnPropertyNames(Subject).sort().join(), ++Subject.count);
class Child extends Subject { @trace("child") extra() {} }
console.log(Object.keys((Child as any)[Symbol.metadata]).join(), (Child as any)[Symbol.metadata].getter, Child.count);

const replace = (base: any, context: any): any => (note("replace " + context.name), class Replacement extends base {});
@replace class Original { static #count = 1; static self = this; static me() { return Original; } static count() { return ++Original.#count; } }
console.log(Original.name, Original.self === Original, Original.me() === Original, Original.count());
const Anonymous = @replace class {};
const tools = { label: "bound", mark(this: any, _: unknown, context: any) { note(this.label + " " + context.name); } };
const Marked = class { @tools.mark method() {} };
console.log(Anonymous.name, Marked.name);
try { class Wrong { @((() => 1) as any) method() {} } } catch (error) { console.log(error instanceof TypeError); }
