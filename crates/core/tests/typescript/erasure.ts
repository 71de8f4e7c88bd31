// { "target": "esnext" }
declare const absent: number;
declare function missing(): void;
declare class Ambient { x: number }
function over(a: string): string;
function over(a: number): number;
function over<T>(this: void, a: T, b?: T, ...c: T[]): T { return a; }
console.log(over(1), over.length, typeof absent, typeof missing, typeof Ambient);
const object: any = { value: 1, method() { return this === object; }, nothing: undefined };
(object.value as number) += 1;
object.value!++;
[(<any>object).first, object.second!] = [1, 2];
console.log(object.value, object.first + object.second, object.method!(), (object.method as Function)());
console.log(object.nothing?.a!.b.c, object.nothing?.a!, object.nothing?.()!!, (over<number>)(3));
const named = (() => {}) satisfies Function as unknown as Function;
console.log(named.name);
abstract class Base<T> implements Ambient {
  [key: string]: unknown;
  x!: number;
  declare y: number;
  abstract z: number;
  abstract method(): void;
  abstract get size(): number;
  optional?(): void;
  protected static readonly kept?: string;
}
class Derived extends Base<string> { z = 1; method() {} override get size() { return 0; } }
console.log(Object.keys(new Derived()).join(), Object.getOwnPropertyNames(Base.prototype).join(), "kept" in Base);
try { throw 1; } catch (error: unknown) { console.log(error); }
console.log((function (this: unknown) { return this; })());
