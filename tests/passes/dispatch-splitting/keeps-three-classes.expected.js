class One {
  value() {
    return 1;
  }
}
class Two {
  value() {
    return 2;
  }
}
for (var item of [new One(), new Two(), {
  value: () => 3
}]) {
  console.log(item.value());
}
export {};
