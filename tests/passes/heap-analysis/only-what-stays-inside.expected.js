const own = { n: 1 };
const held = { n: 1 };
const thrown = { n: 1 };
export const shared = { held };
export function f(change) {
  change(shared);
  try {
    throw thrown;
  } catch (caught) {
    caught.n = "text";
  }
  console.log((own, "number"), typeof held.n, typeof thrown.n);
}
f((given) => given.held.n = "text");
