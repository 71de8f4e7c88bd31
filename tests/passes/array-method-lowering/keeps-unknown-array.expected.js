export function add(items) {
  items.push(1);
}
add({
  push: (value) => console.log(value)
});
