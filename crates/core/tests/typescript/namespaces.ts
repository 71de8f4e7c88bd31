// {}
const show = (value: unknown) => console.log(JSON.stringify(value));
const shared = "outer";
namespace Store {
  export let count = 1, unset: number;
  export const { a, b: [c, d = 4], ...rest } = { a: 1, b: [3], e: 5 };
  export const receiver = function (this: unknown) { return this === Store; };
  export function bump() { ({ count = 0 } = { count: count + 1 }); [unset] = [count++]; for (count of [count]); return { count }; }
  export class Box { size = count; }
  const shared = "hidden";
  export function shadow(Store: number, count: string) { return [Store, count, a, shared]; }
  export function early() { return later; }
}
show(Store.bump());
Store.count = 20;
namespace Store {
  export const later = [shared, count, receiver(), new Box().size, bump().count, typeof unset];
  export interface shared {}
}
show([Store, Store.shadow(1, "two"), Store.early()]);
namespace A.B.C { export const depth = 3; }
namespace A.B { export const twice = C.depth * 2; }
namespace A.B { export namespace C { export const more = depth + twice; } }
namespace A { namespace B { export const hidden = 1; } export const own = Object.keys(B); }
show(A);
function callable() { return callable.extra; }
namespace callable { export const extra = "extra"; }
class Shape { static made = 1; }
namespace Shape { export const sides = Shape.made + 3; }
console.log(callable(), Shape.sides);
namespace Outer {
  export function merged() {}
  export namespace merged { export const flag = true; }
  export enum Kind { A }
  export declare let provided: number;
  export const read = () => provided;
  export import depth = A.B.C.depth;
  import Deep = A.B;
  import Deeper = Deep.C;
  import Unused = Missing.thing;
  export const viaAlias = Deeper.more + depth;
}
namespace Outer { export enum Kind { B = A + 1 } }
Outer.provided = 8;
show([Outer, Outer.merged.flag, Outer.read()]);
namespace OnlyTypes { export type T = number; export namespace Inner { export interface I {} } }
declare namespace Missing { const thing: number; }
import Global = A.B;
import Gone = OnlyTypes.Inner;
console.log(["OnlyTypes", "Missing", "Global", "Gone"].map((name) => name in globalThis).join());
