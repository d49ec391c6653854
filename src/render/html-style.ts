/**
 * A citation is a link to its line in the appendix. While a line is the target, the appendix is a panel beside
 * or below the minutes, so the reader keeps their place and the page needs no script.
 */
export const STYLE = `
:root { color-scheme: light dark; --ink: #1d2530; --quiet: #5c6673; --rule: #dce1e7; --paper: #fff;
  --panel: #f5f7f9; --accent: #1f4e79; --flag: #fff1c2; }
@media screen and (prefers-color-scheme: dark) {
  :root { --ink: #e3e7ec; --quiet: #9ba6b3; --rule: #353d48; --paper: #161a20; --panel: #1e242c;
    --accent: #8fbdea; --flag: #4a3f17; }
}
* { box-sizing: border-box; }
body { max-width: 48rem; margin: 0 auto; padding: 2.5rem 1.25rem; color: var(--ink); background: var(--paper);
  font: 1rem/1.5 -apple-system, 'Segoe UI', Roboto, Arial, sans-serif; overflow-wrap: break-word; }
h1 { margin: 0 0 .4em; font-size: 1.9em; line-height: 1.2; }
h2 { margin: 1.6em 0 .5em; padding-bottom: .2em; border-bottom: 1px solid var(--rule); color: var(--accent);
  font-size: 1.2em; }
h3 { margin: 1em 0 .15em; font-size: 1em; }
h2, h3 { break-after: avoid; }
p, ul { margin: .3em 0; }
ul { padding-left: 1.25em; }
li { margin: .25em 0; }
a { color: var(--accent); text-decoration: none; }
a:hover { text-decoration: underline; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: .4em .8em .4em 0; text-align: left; vertical-align: top; }
th { color: var(--quiet); font-size: .85em; }
td { border-top: 1px solid var(--rule); }
td:first-child { width: 58%; }
tr, li { break-inside: avoid; }
mark { padding: .1em .4em; border-radius: .25em; color: inherit; background: var(--flag); font-size: .8em; }
header p, .empty, .source, footer { color: var(--quiet); }
.source, footer { font-size: .8em; }
.source a { text-decoration: underline dotted; text-underline-offset: .2em; }
footer { margin-top: 2.5em; }
aside { font-size: .9em; }
aside p { margin: 0 -.6em; padding: .4em .6em; border-radius: .3em; scroll-margin-top: 7em; }
aside p span { display: block; color: var(--quiet); font-size: .9em; }
.close { display: none; }
@media screen {
  aside:has(:target) { position: fixed; inset: auto 0 0; height: 45vh; padding: 0 1.25rem 1rem; overflow-y: auto;
    overscroll-behavior: contain; border: solid var(--rule); border-width: 1px 0 0; background: var(--panel); }
  aside:has(:target) h2 { position: sticky; top: 0; margin: 0 -.6em .5em; padding: .7em .6em;
    background: var(--panel); }
  aside:has(:target) .close { display: block; float: right; font-size: .85em; font-weight: normal; }
  body:has(:target) { padding-bottom: 50vh; }
  :target { background: var(--flag); }
}
@media screen and (min-width: 74rem) {
  body:has(aside) { margin-left: min(50vw - 24rem, 100vw - 73rem); }
  aside:has(:target) { inset: 0 0 0 auto; width: 24rem; height: auto; border-width: 0 0 0 1px; }
}
@media screen and (max-width: 36rem) {
  thead { display: none; }
  tr { display: flex; flex-wrap: wrap; padding: .4em 0; }
  tr + tr { border-top: 1px solid var(--rule); }
  td { padding-block: 0; border: 0; }
  td:first-child { width: 100%; }
}
@media print {
  body { max-width: none; padding: 0; font-size: 9.5pt; line-height: 1.3; }
  aside { break-before: page; }
}
@page { margin: 16mm; }
`;
