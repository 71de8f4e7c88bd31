// An object from outside may have a `push` of its own.
// with: heap-analysis --tune=quickjs
export function add(items) {
  items.push(1);
}
add({ push: (value) => console.log(value) });
