export function f() {
  try {
    try {
      throw "first";
    } finally {
      label1: {
        try {
          throw "second";
        } finally {
          break label1;
        }
      }
    }
  } catch (error) {
    return error;
  }
}
console.log(f());
