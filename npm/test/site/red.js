import "./red.css";

export const title = "red;";
