// {}
const show = (value: unknown) => console.log(JSON.stringify(value));
const two = 2;
let counter = 10;
const next = () => counter++;
enum Mixed { A = two, B, C = "c", D = C + "d", E = `e${counter}`, F = next(), G = A | B, H = -1, I, J = "j" + counter, K = E }
enum Mixed { Later = B * 2, Copy = F, "with-dash" = 7, After, Length = "abc".length, Zero = -0 }
show(Mixed);
console.log(Mixed.Zero);
enum Numbers { Shift = 1 << 31, Unsigned = -1 >>> 0, Power = 2 ** 10, Next, Half = 2 ** -1, Rest = -7 % 4, Big = 1 / 0, None = NaN }
show(Object.entries(Numbers).map(String));
const enum Flags { None, Read = 1 << 0, Write = 1 << 1, Both = Read | Write, Name = "flags" }
console.log(Flags.Both, Flags["Name"], Flags.Write.toFixed(1), -Flags.Read);
enum Other { First = Mixed.B, Second, Text = Mixed.D, Other = 5, Self = Other }
show(Other);
function local(start: number) {
  enum Inner { A = start, B = A + 1, C = (() => B * 2)() }
  return Inner;
}
show([local(1), local(5)]);
enum Merged { A }
namespace Merged { export const parse = (text: string) => (Merged as any)[text]; }
console.log(Merged.parse("A"), Object.keys(Merged).join());
{ enum Scoped { A } }
console.log(typeof (globalThis as any).Scoped, typeof (globalThis as any).Mixed);
