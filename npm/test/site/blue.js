import "./blue.css";

export const title = "blue;";
