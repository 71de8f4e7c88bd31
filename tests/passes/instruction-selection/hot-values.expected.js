export function scan(n, step) {
  for (;;) {
    label1: {
      label2: {
        label3: {
          if (n % 3 === 0) break label3;
          if (!(n % 5 === 0)) break label2;
        }
        var side = "left";
        break label1;
      }
      side = "right";
    }
    if (--n % 7 && n > 0) continue;
    break;
  }
  if (side === "left") {
    return true;
  } else {
    return step(n);
  }
}
let text = "";
for (let i = 0; i < 400; i++) {
  text = text.slice(-40) + scan(i, String);
}
console.log(text);
