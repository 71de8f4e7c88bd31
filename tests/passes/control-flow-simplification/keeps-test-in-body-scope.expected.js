export function f(run) {
  for (;;) {
    if (run(() => stop)) break;
    let stop = true;
  }
}
try {
  f((get) => get());
} catch (error) {
  console.log(error.name);
}
