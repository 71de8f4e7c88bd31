export function indexOf(list, key) {
  var i = 0;
  if (key !== key) {
    for (; i < list.length; i++) {
      var item = list[i];
      if (item === key || item !== item) return i;
    }
  } else {
    for (; i < list.length; i++) {
      item = list[i];
      if (item === key) return i;
    }
  }
  return -1;
}
const list = Array.from({ length: 300 }, (_, i) => i === 290 ? NaN : i);
console.log(indexOf(list, 280), indexOf(list, NaN), indexOf(list, "a"));
