export function attempt(work) {
  var failed = false;
  try {
    work();
    failed = true;
  } catch (e) {
    failed = true;
    var error = e;
  } finally {
    if (failed) throw error;
  }
}
try {
  attempt(() => {
    console.log("ran");
  });
} catch (e) {
  console.log(e);
}
