// { "jsx": "react-jsxdev", "jsxImportSource": "project" }
console.log(<b key="k">bold<></></b>, typeof require, typeof exports === "object" && exports.__esModule);
