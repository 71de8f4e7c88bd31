// { "target": "es2022", "jsx": "react", "jsxFactory": "view.make", "jsxFragmentFactory": "view.Group" }
const view = { Group: "Group", make(...all: unknown[]) { return [this === view, ...all]; } };
const rest = { x: 1, key: "spread" }, list = [1, 2];
const Box = "Box", ui = { Row: "Row" };
const show = (element: unknown) => console.log(JSON.stringify(element));
show(<a key="1" title="x &amp; &#x41;&#66; &unknown; &" flag data-x={1} xml:lang="en" inner=<b /> />);
show(<Box {...rest} key="after">one</Box>);
show(<ui.Row key="before" {...rest}>  two   words
      next&nbsp;line {/* nothing */}

  {list}{" "}<my-tag />
</ui.Row>);
show(<>{...list}</>);
show(<> </>);
