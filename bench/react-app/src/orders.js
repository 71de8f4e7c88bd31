const PRODUCTS = ["Kettle", "Lamp", "Rug", "Stool", "Mirror", "Shelf", "Clock"];

export const orders = Array.from({ length: 2000 }, (_, id) => ({
  id,
  product: PRODUCTS[(id * 5) % PRODUCTS.length],
  day: (id * 37) % 365,
  count: 1 + (id % 4),
  cents: 500 + ((id * 7919) % 20000),
}));

export const totalOf = (order) => order.count * order.cents;

export function select(list, { text, key }) {
  const found = list.filter((order) => order.product.toLowerCase().includes(text.toLowerCase()));
  return found.sort((a, b) => (a[key] < b[key] ? -1 : a[key] > b[key] ? 1 : a.id - b.id));
}

export function totalsByWeek(list) {
  const totals = {};
  for (const order of list) {
    const week = `Week ${Math.floor(order.day / 7) + 1}`;
    totals[week] = (totals[week] ?? 0) + totalOf(order);
  }
  return totals;
}
