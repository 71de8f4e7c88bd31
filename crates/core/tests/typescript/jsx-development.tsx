// { "target": "es2022", "module": "commonjs", "jsx": "react-jsxdev", "jsxImportSource": "view" }
export {};
function require(from: string) {
  const record = (name: string) => (...all: unknown[]) => [from, name, ...all.slice(0, 5)];
  return { Fragment: "Fragment", jsx: record("jsx"), jsxs: record("jsxs"), jsxDEV: record("jsxDEV"), createElement: record("createElement") };
}
const rest = { x: 1, key: "spread" }, list = [1, 2];
const Box = "Box", ui = { Row: "Row" };
const show = (element: unknown) => console.log(JSON.stringify(element, (key, value) => key === "fileName" ? value.split(/[\\/]/).pop() : value));
show(<a key="1" title="x &amp; &#x41;&#66; &unknown; &" flag data-x={1} xml:lang="en" inner=<b /> />);
show(<Box {...rest} key="after">one</Box>);
show(<ui.Row key="before" {...rest}>  two   words
      next&nbsp;line {/* nothing */}

  {list}{" "}<my-tag />
</ui.Row>);
show(<>{...list}</>);
show(<> </>);
