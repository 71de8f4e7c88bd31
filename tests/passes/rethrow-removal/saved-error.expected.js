export function attempt(work) {
  var failed = false;
  work();
}
try {
  attempt(() => {
    console.log("ran");
    throw "no";
  });
} catch (e) {
  console.log(e);
}
