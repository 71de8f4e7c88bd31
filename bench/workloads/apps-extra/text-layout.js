// Scans marked-up paragraphs with a cursor, breaks them into lines, and compares two layouts line by line.

import { addInt, addText, chance, int, list, report, scaled, word } from "../support.mjs";

class Cursor {
  position = 0;

  constructor(text) {
    this.text = text;
  }

  get done() {
    return this.position >= this.text.length;
  }

  peek() {
    return this.text[this.position];
  }

  eat(character) {
    if (this.peek() !== character) return false;
    this.position++;
    return true;
  }

  takeWhile(test) {
    const start = this.position;
    while (!this.done && test(this.peek())) this.position++;
    return this.text.slice(start, this.position);
  }
}

const isLetter = (character) => character >= "a" && character <= "z";
const WIDTHS = { plain: 6, bold: 7, code: 8 };

function* scan(text) {
  const cursor = new Cursor(text);
  let style = "plain";
  while (!cursor.done) {
    if (cursor.eat("*")) style = style === "bold" ? "plain" : "bold";
    else if (cursor.eat("`")) style = style === "code" ? "plain" : "code";
    else if (cursor.eat(" ")) yield { kind: "space", text: " ", style };
    else yield { kind: "word", text: cursor.takeWhile(isLetter), style };
  }
}

function measure({ text, style }) {
  return { width: text.length * WIDTHS[style], height: style === "code" ? 14 : 12 };
}

const beside = (a, b) => ({ width: a.width + b.width, height: Math.max(a.height, b.height) });
const EMPTY = Object.freeze({ width: 0, height: 0 });

function breakLines(text, { columns, indent = 0 }) {
  const lines = [];
  let pieces = [];
  let size = { width: indent, height: 0 };
  for (const token of scan(text)) {
    const grown = beside(size, measure(token));
    if (token.kind === "word" && grown.width > columns && pieces.length > 0) {
      lines.push({ pieces, size });
      pieces = [];
      size = beside(EMPTY, measure(token));
    } else {
      size = grown;
    }
    pieces.push(token);
  }
  return [...lines, { pieces, size }];
}

const wordsOf = ({ pieces }) => pieces.filter(({ kind }) => kind === "word").map(({ text }) => text);

function commonLength(before, after, same) {
  let previous = new Array(after.length + 1).fill(0);
  for (const left of before) {
    const row = [0];
    after.forEach((right, column) => {
      row.push(same(left, right) ? previous[column] + 1 : Math.max(row[column], previous[column + 1]));
    });
    previous = row;
  }
  return previous.at(-1);
}

function paragraph() {
  const marked = () => (chance(0.1) ? `*${word()}*` : chance(0.05) ? `\`${word()}\`` : word());
  return list(int(40, 90), marked).join(" ");
}

const paragraphs = list(40, paragraph);
const rounds = scaled(500);
for (let round = 0; round < rounds; round++) {
  const text = paragraphs[round % paragraphs.length];
  const narrow = breakLines(text, { columns: int(200, 260) });
  const wide = breakLines(text, { columns: int(240, 300), indent: 24 });
  addInt(narrow.map(({ size }) => size.height).reduce((sum, height) => sum + height, 0));
  addInt(commonLength(narrow, wide, (a, b) => a.size.width === b.size.width));
  addInt(commonLength(wordsOf(narrow[1]), wordsOf(wide[1]), (a, b) => a === b));
  addText(wordsOf(wide.at(-1)).join("/"));
}
report("text-layout");
