// A handler that only throws again goes.
// gone: catch
export function f(run) {
  try {
    return run();
  } catch (error) {
    throw error;
  }
}
console.log(f(() => 1));
