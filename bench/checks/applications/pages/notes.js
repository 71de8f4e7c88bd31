// Markdown with YAML front matter, previewed as it is typed and exported as a PDF: RxJS, yaml, Luxon, markdown-it and pdf-lib.
import { DateTime } from "luxon";
import MarkdownIt from "markdown-it";
import { PDFDocument, degrees } from "pdf-lib";
import { catchError, concatMap, debounceTime, distinctUntilChanged, fromEvent, map, of, switchMap, withLatestFrom } from "rxjs";
import { parseDocument } from "yaml";

document.body.innerHTML = '<textarea rows="8" cols="60"></textarea><button>Export</button><output></output><article></article>';
const [input, button, output, preview] = document.body.children;
const markdown = new MarkdownIt({ html: true, linkify: true, typographer: true });

function render(text) {
  const [head, body = ""] = text.split("\n---\n");
  const settings = parseDocument(head);
  if (settings.errors.length > 0) throw settings.errors[0];
  const due = DateTime.fromISO(settings.get("due"), { zone: "America/New_York", locale: "fr" });
  const when = due.isValid ? `${due.toLocaleString(DateTime.DATETIME_FULL)}, ${due.toRelative()}, week ${due.weekNumber}` : due.invalidReason;
  return markdown.render(`${when}\n\n~~~\n${settings}${JSON.stringify(settings)}\n~~~\n${body}`);
}

async function exportPdf(text) {
  const pdf = await PDFDocument.create({ updateMetadata: false });
  const page = pdf.addPage();
  page.drawSvgPath("M 0 0 C 20 40 60 40 80 0 A 10 10 0 0 1 0 0", { x: 50, y: 700, rotate: degrees(10) });
  const form = pdf.getForm();
  const field = form.createTextField("note");
  field.enableMultiline();
  field.setText(text);
  field.addToPage(page, { height: 300 });
  form.createCheckBox("read").addToPage(page, { x: 300 });
  const copy = await PDFDocument.load(await pdf.save({ objectsPerTick: Infinity }), { updateMetadata: false, parseSpeed: Infinity });
  copy.getForm().getCheckBox("read").check();
  copy.getForm().flatten();
  return copy.saveAsBase64({ objectsPerTick: Infinity });
}

const texts = fromEvent(input, "input").pipe(debounceTime(50), map(() => input.value), distinctUntilChanged());
texts.pipe(switchMap((text) => of(text).pipe(map(render), catchError((error) => of(error.message))))).subscribe((html) => (preview.innerHTML = html));
fromEvent(button, "click").pipe(withLatestFrom(texts), concatMap(([, text]) => exportPdf(text))).subscribe((data) => (output.value = data));
