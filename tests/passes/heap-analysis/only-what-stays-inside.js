// An object that outside code gets hold of may change in any way, with all that it holds. Others are still known.
// with: ts-typeof-elimination
// gone: typeof own.n
const own = { n: 1 }, held = { n: 1 }, thrown = { n: 1 };
export const shared = { held };
export function f(change) {
  change(shared);
  try {
    throw thrown;
  } catch (caught) {
    caught.n = "text";
  }
  console.log(typeof own.n, typeof held.n, typeof thrown.n);
}
f((given) => (given.held.n = "text"));
