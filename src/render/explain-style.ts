import { SCORERS, type Scorer } from '../condense/scorers.ts';

export type View = Scorer | 'buckets' | 'relevance';

/** A token gets one more level of heat for each of these shares of the meeting's tokens that it outscores. */
export const HEAT_FROM = [0.5, 0.7, 0.85, 0.93, 0.98];

const ANCHOR = 'font-weight: 600; text-decoration: underline 2px; text-underline-offset: .2em;';

/** The checked radio button picks the view, so the page needs no script. */
const chosen = (view: View): string => `nav:has(#${view}:checked)`;

const heatmaps = SCORERS.flatMap((scorer, index) => {
  const within = `:is(.sample-${scorer}, ${chosen(scorer)} + .speech)`;
  return [
    ...HEAT_FROM.map(
      (_, below) =>
        `${within} .h${index}${below + 1} { background: rgb(var(--heat) / ${8 + 3 * below * (below + 2)}%); }`,
    ),
    `${within} .a${index} { ${ANCHOR} }`,
  ];
});

const captions = [...SCORERS, 'buckets' as const, 'relevance' as const].map(
  (view) => `${chosen(view)} .about.${view} { display: flex; }`,
);

export const EXPLAIN_STYLE = `
:root { color-scheme: light dark; --ink: #1d2530; --quiet: #5c6673; --rule: #dce1e7; --paper: #fff;
  --heat: 255 140 40; --cool: 70 150 230; }
@media screen and (prefers-color-scheme: dark) {
  :root { --ink: #eef1f4; --quiet: #9ba6b3; --rule: #353d48; --paper: #161a20; --heat: 200 85 0; --cool: 50 115 190; }
}
* { box-sizing: border-box; print-color-adjust: exact; }
body { max-width: 62rem; margin: 0 auto; padding: 2rem 1.25rem; color: var(--ink); background: var(--paper);
  font: 1rem/1.6 -apple-system, 'Segoe UI', Roboto, Arial, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0 0 .4em; font-size: 1.7em; line-height: 1.2; }
h2 { margin: 1.5em 0 .4em; font-size: 1.15em; }
p { margin: .3em 0; }
i { font-style: normal; }
.anchor { ${ANCHOR} }
.who, .unread, nav .about { color: var(--quiet); }
.who { padding-top: .15em; font-size: .85em; }
.who i { color: var(--ink); }
:is(.samples, .speech) > div { display: grid; grid-template-columns: 11rem 1fr; gap: 0 1rem; padding: .25em .4em;
  scroll-margin-top: 10rem; }
:is(.samples, .speech) p { margin: 0; }
.samples > div { border-top: 1px solid var(--rule); }
:target { outline: 2px solid rgb(var(--cool)); }
nav { position: sticky; top: 0; padding: .5em 0; border-bottom: 1px solid var(--rule); background: var(--paper); }
label { display: inline-block; margin-right: 1.1em; cursor: pointer; }
.about { display: none; font-size: .85em; }
.strip span { width: 6.5em; }
.strip a { flex: 1; background: rgb(var(--heat) / var(--share)); }
.strip.relevance a, .strip.buckets a { background: rgb(var(--cool) / var(--share)); }
${heatmaps.join('\n')}
${captions.join('\n')}
${chosen('buckets')} + .speech .b0 { background: rgb(var(--cool) / 35%); }
${chosen('buckets')} + .speech .b1 { background: rgb(var(--heat) / 25%); }
${chosen('buckets')} + .speech .a0 { ${ANCHOR} }
${chosen('relevance')} + .speech > div { background: rgb(var(--cool) / calc(var(--rank) * .55)); }
${chosen('relevance')} + .speech .who { color: var(--ink); }
${chosen('relevance')} + .speech .about { display: inline; white-space: nowrap; }
@media (max-width: 40rem) {
  :is(.samples, .speech) > div { display: block; scroll-margin-top: 14rem; }
}
`;
