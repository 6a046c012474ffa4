// An important rule for :host beats any of the page's, and `all` stops what the page would hand down.
// `.top` wraps upwards, so that its buttons stay under the pointer however long the status grows.
// In a low window the whole inspector scrolls, so that the header gives way and only the tabs stay.
const CSS = `
:host { all: initial !important; display: block !important; height: 100% !important; min-width: 0 !important; }
:host::before, :host::after { content: none !important; }
* { box-sizing: border-box; }
.inspector {
  --back: #f4f5f7; --card: #fff; --line: #d9dde3; --text: #1c2330; --dim: #5b6575;
  --cool: #1d5bc4; --cool-back: #e7effd; --warm: #8a4b00; --warm-back: #fdf0d9;
  --bad: #a5201a; --bad-back: #fde8e6; --string: #17692f;
  --mono: 12px/1.6 ui-monospace, SFMono-Regular, Menlo, Consolas, monospace;
  color-scheme: light dark; direction: ltr;
  display: flex; flex-direction: column; height: 100%; max-height: 100dvh; outline: 0; overflow: hidden;
  font: 13px/1.45 system-ui, sans-serif; color: var(--text); background: var(--back);
  border: 1px solid var(--line); border-radius: 8px; overflow-wrap: anywhere;
}
@media (prefers-color-scheme: dark) {
  .inspector {
    --back: #14171d; --card: #1d212a; --line: #353c49; --text: #e4e8ef; --dim: #9ba5b5;
    --cool: #8ab4ff; --cool-back: #21314e; --warm: #f2c078; --warm-back: #40321a;
    --bad: #ffa39c; --bad-back: #47211f; --string: #8fd6a0;
  }
}
h1, h2, p, ul, ol, dl, dd { margin: 0; padding: 0; }
h1 { display: inline; font-size: 15px; margin-right: 4px; }
h2 { font-size: 13px; margin-bottom: 6px; }
h2 .dim { font-weight: 400; margin-left: 4px; }
b { font-weight: 600; }
ul { list-style: none; }
ol { padding-left: 20px; }
header { display: grid; grid-template-columns: minmax(0, 1fr); gap: 6px; padding: 10px 12px 4px; background: var(--card); }
.bar { display: flex; flex-wrap: wrap; align-items: center; gap: 6px; }
.top { flex-wrap: wrap-reverse; align-items: flex-end; }
.status { flex: 1 1 220px; padding-top: 2px; }
.seek input { flex: 3 1 120px; min-width: 0; margin: 0; height: 24px; accent-color: var(--cool); }
.seek span { flex: 4 1 120px; width: 0; overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
button, select, input[type=text] {
  font: inherit; color: inherit; background: var(--card); max-width: 100%; min-height: 26px;
  border: 1px solid var(--line); border-radius: 5px; padding: 3px 9px;
}
input[type=text] { flex: 1 1 160px; min-width: 0; }
button { touch-action: manipulation; cursor: pointer; text-align: left; }
button:hover:enabled { background: var(--cool-back); }
button:disabled, input:disabled { opacity: 0.5; cursor: default; }
button.main, button[aria-pressed=true] { border-color: var(--cool); color: var(--cool); font-weight: 600; }
button[aria-pressed=true] { background: var(--cool-back); }
button.more { margin-top: 6px; color: var(--cool); justify-self: start; }
:focus-visible { outline: 2px solid var(--cool); outline-offset: -2px; }
.excuses, .small { font-size: 11.5px; line-height: 1.35; }
header .excuses { min-height: 1.35em; }
.question { padding: 6px 8px; border-radius: 6px; color: var(--warm); background: var(--warm-back); }
.question p { flex: 1 1 200px; }
.tabs { display: flex; align-items: flex-start; background: var(--card); border-bottom: 1px solid var(--line); }
button.close { flex: none; width: 36px; height: 34px; padding: 0; border: 0; font-size: 20px; line-height: 1; text-align: center; }
[role=tablist] { flex: 1; display: flex; flex-wrap: wrap; padding-left: 6px; }
[role=tab] { border: 0; border-bottom: 2px solid transparent; border-radius: 0; padding: 7px 6px; color: var(--dim); flex: 0 1 auto; }
[role=tab][aria-selected=true] { border-color: var(--cool); color: var(--cool); }
#panel { flex: 1 1 auto; min-height: 0; overflow: auto; padding: 10px; display: grid; grid-template-columns: minmax(0, 1fr); gap: 10px; align-content: start; }
.grid { display: grid; gap: 10px; grid-template-columns: repeat(auto-fit, minmax(min(100%, 340px), 1fr)); }
section { min-width: 0; padding: 8px 10px; background: var(--card); border: 1px solid var(--line); border-radius: 6px; }
.grid > section { max-height: 420px; overflow: auto; }
.grid > [aria-label='Turn list'] { max-height: none; }
table { width: 100%; border-collapse: collapse; }
th { text-align: left; font-size: 11px; font-weight: 500; color: var(--dim); white-space: nowrap; }
th, td { padding: 3px 6px; vertical-align: top; }
td { min-width: 64px; }
[aria-label='Turn list'] td:first-child { width: 42%; }
td, .rows > li { border-top: 1px solid var(--line); }
tr[aria-current] { background: var(--cool-back); }
.rows > li { padding: 6px 0; }
dl { display: grid; grid-template-columns: 68px minmax(0, 1fr); column-gap: 6px; }
dt { color: var(--dim); }
.wide { flex: 1; }
input[type=text].short { flex: 0 0 64px; }
.log > li { padding: 0; font: var(--mono); }
.type { display: inline-block; min-width: 13ch; }
.label { display: inline-block; min-width: 52px; }
.dim { color: var(--dim); }
.error { padding: 6px 12px; color: var(--bad); background: var(--bad-back); max-height: 120px; overflow: auto; }
.chip { display: inline-block; padding: 0 7px; border-radius: 9px; font-size: 11px; line-height: 18px; color: var(--dim); background: var(--back); }
.cool { color: var(--cool); background: var(--cool-back); }
.warm { color: var(--warm); background: var(--warm-back); }
button.fold { display: block; position: relative; width: 100%; min-height: 24px; padding: 2px 2px 2px 16px; border: 0; background: none; }
.fold::before { content: ''; position: absolute; left: 4px; top: 8px; border: 4px solid transparent; border-left: 6px solid var(--dim); border-right: 0; }
.fold[aria-expanded=true]::before { rotate: 90deg; }
.inside { margin-left: 6px; padding-left: 8px; border-left: 1px solid var(--line); }
.inside > .bar { margin: 4px 0 6px; }
.tree, code { font: var(--mono); }
.leaf { padding: 2px 2px 2px 16px; white-space: pre-wrap; }
.listing { padding: 2px 0; font: var(--mono); white-space: pre-wrap; tab-size: 2; }
.key, code { color: var(--cool); }
.string { color: var(--string); }
.number, .bigint, .boolean { color: var(--warm); }
@media (pointer: coarse) {
  button, button.fold, select, input[type=text], .seek input { min-height: 34px; }
  select, input[type=text] { font-size: 16px; }
  .fold::before { top: calc(50% - 4px); }
}
@media (max-height: 480px) {
  .inspector { overflow: auto; overscroll-behavior: contain; scroll-padding-top: 40px; }
  .strip { position: sticky; top: 0; z-index: 1; }
  header { gap: 3px; padding: 4px 8px 0; }
  header button, header .seek input { min-height: 28px; padding-block: 0; }
  header button, [role=tab] { font-size: 12px; padding-inline: 5px; }
  header .bar { gap: 3px 4px; }
  .status { flex-basis: 120px; padding: 0; }
  .excuses { font-size: 11px; line-height: 1.25; }
  [role=tablist] { flex-wrap: nowrap; overflow-x: auto; padding-left: 3px; }
  [role=tab] { flex: none; }
  #panel { flex: none; min-height: calc(100% - 36px); overflow: visible; padding: 6px; gap: 6px; }
  .grid > section { max-height: none; }
}
`;

export function addStyles(shadow: ShadowRoot): void {
  const page = shadow.ownerDocument;
  const Sheet = page.defaultView?.CSSStyleSheet;
  // A page's content security policy may forbid a style element, but not a sheet made by script.
  if (Sheet && shadow.adoptedStyleSheets) {
    const sheet = new Sheet();
    sheet.replaceSync(CSS);
    shadow.adoptedStyleSheets = [sheet];
  } else shadow.appendChild(page.createElement('style')).textContent = CSS;
}
