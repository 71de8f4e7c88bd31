// { "experimentalDecorators": true, "emitDecoratorMetadata": true, "verbatimModuleSyntax": false, "isolatedModules": false }
import Default, { Service, Shape, Space, used } from "./library.js";
import * as library from "./library.js";
import type { Other } from "./library.js";
(Reflect as any).metadata = (key: string, types: any) => () => console.log(key, types.map((type: any) => type.name).join());
const mark: any = () => {};
@mark
export class Subject {
  constructor(a: Service, b: Shape, c: Default, d: Space.Inner, e: Space.Type, f: library.Service, g: library.Shape, h: Other) {}
}
console.log(used);
