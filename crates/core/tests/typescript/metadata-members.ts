// { "target": "es2022", "experimentalDecorators": true, "emitDecoratorMetadata": true }
const name = (type: any): string => (Array.isArray(type) ? `[${type.map(name)}]` : String(type?.name));
(Reflect as any).metadata = (key: string, type: any) => (_: any, member: any) => console.log(member, key, name(type));
const mark: any = () => {};
type Id = string & { brand: 1 };
const Built = class {};
type Built = InstanceType<typeof Built>;
const Schema = Object.freeze({ A: "a", B: "b" } as const);
type Schema = (typeof Schema)[keyof typeof Schema];
const shapes = [{ kind: "a", size: 1 }, { kind: "b", size: 2 }] as const;
type Kind = (typeof shapes)[number]["kind"];
type Action = { type: "a"; count: number } | { type: "b"; count: 1 };
type ActionType = Action["type"];
type ActionKeys = keyof Action;
interface Box<T> { value: T }
type Boxed = Box<number>["value"];
type Flags = { [K in "a" | "b"]: boolean };
type FlagKeys = keyof Flags;
type Flag = Flags["a"];
type Kept = keyof Pick<Box<1>, "value">;
type Left = Omit<{ a: string; b: number }, "a">["b"];
declare function count(): number;
type Result = ReturnType<typeof count>;
type Listener = ReturnType<() => () => void>;
class Account { id = 1; name: string = ""; open() {} }
type AccountKeys = keyof Account;
type Opener = Account["open"];
abstract class Subject<T extends Id> {
  constructor(@mark id: Id, @mark readonly other?: T, plain = 1) {}
  @mark built!: Built;
  @mark aliases(a: Schema, b: Kind, c: ActionType, d: ActionKeys, e: Boxed, f: FlagKeys, g: Flag) {}
  @mark utilities(a: Kept, b: Left, c: Result, d: Listener, e: AccountKeys, f: Opener) {}
  @mark declare declared: Id;
  @mark receiver(this: Subject<T>, id: Id): this { return this; }
  @mark generic<U extends number, V extends U>(a: U, b: V, ...rest: Id[]): U { return a; }
  @mark rest(...rest: Array<Id>): asserts this {}
  @mark tuple(...rest: [Id]): never { throw 0; }
  @mark pattern({ a }: { a: 1 }, [b]: number[]): Promise<Id> { return b as any; }
  @mark set only(value: Id) {}
  @mark *generator() {}
  @mark static async load(id: Id): Promise<void> {}
}
function local() {
  type Id = number;
  class Inner { @mark id!: Id; }
}
local();
