export function f(x) {
  {
    label1: {
      try {
        if (x < 0) break label1;
        return "fine";
      } catch {}
    }
    return "skipped";
  }
}
console.log(f(-1), f(1));
