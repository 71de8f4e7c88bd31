// { "target": "es2022", "experimentalDecorators": true, "emitDecoratorMetadata": true, "strict": true }
const name = (type: any): string => (Array.isArray(type) ? `[${type.map(name)}]` : type ? type.name : "undefined");
(Reflect as any).metadata = (key: string, type: any) => (_: any, member: any) => console.log(member, key, name(type));
const mark: any = () => {};
class Service {}
interface Shape {}
interface Callable { (): void }
type Text = string;
type Choice = "a" | "b";
enum Count { A }
enum Word { A = "a" }
enum Both { A, B = "b" }
namespace Space { export class Inner {} export interface Type {} }
declare namespace Absent.Deep { class Thing {} }
@mark
class Subject<T extends string> {
  constructor(service: Service, shape: Shape, text?: Text, ...rest: number[]) {}
  @mark untyped = 1;
  @mark nullable: string | null;
  @mark choice: Choice;
  @mark literals: 1 | -2;
  @mark enums(a: Count, b: Word, c: Both, d: Word.A): void {}
  @mark names(a: Space.Inner, b: Space.Type, c: Unknown.Deep.Thing, d: Date, e: Promise<T>, f: T, g: Callable): Service { return a; }
  @mark forms(a: () => void, b: [1], c: readonly T[], d: bigint, e: symbol, f: {}, g: unknown, h: (boolean)): a is any { return true; }
  @mark async later() {}
  @mark get size(): number { return 0; }
  @mark get both() { return ""; }
  set both(value: string) {}
  parameter(@mark a: Subject<T>) {}
  @mark static shared: Service | Service;
}
