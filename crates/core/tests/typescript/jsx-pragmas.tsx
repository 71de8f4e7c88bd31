// { "target": "es2022", "jsx": "react-jsx", "moduleDetection": "legacy" }
/** @jsxRuntime classic */
/**
 * @jsx make
 * @jsxFrag Group
 */
namespace View {
  export const Group = "Group", Item = "Item";
  export const make = (...all: unknown[]) => all;
  console.log(JSON.stringify(<><Item<string> value={1 as number} /></>));
}
