// One test cannot tell three methods apart.
// with: heap-analysis let-to-var inlining --tune=quickjs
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
for (const item of [new One(), new Two(), { value: () => 3 }]) console.log(item.value());
