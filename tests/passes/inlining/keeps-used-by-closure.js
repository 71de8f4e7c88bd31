// Each call would make the object again.
// with: -Os
export function share() {
  const state = { count: 0 };
  return () => state;
}
const get = share();
console.log(get() === get());
