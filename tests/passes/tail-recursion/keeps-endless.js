// A probe of the stack's depth must still end.
let depth = 0;
function descend() {
  depth++;
  descend();
}
export const probe = () => {
  try {
    descend();
  } catch {
    return depth;
  }
};
console.log(typeof probe);
