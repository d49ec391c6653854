import type { INumberingOptions, IStylesOptions } from 'docx';

const ACCENT = '1F4E79';
const QUIET = '5C6673';

export const RULE = { style: 'single', size: 4, color: 'CBD2DA' } as const;

// Lengths are in twentieths of a point, and font sizes in half points.
export const PAGE_MARGIN = 960;
/** Together, the width of an A4 page between its margins. */
export const ACTION_COLUMNS = [5786, 1800, 2400];

export const BULLETS: INumberingOptions = {
  config: [
    {
      reference: 'bullets',
      levels: [
        { level: 0, format: 'bullet', text: '•', style: { paragraph: { indent: { left: 280, hanging: 200 } } } },
      ],
    },
  ],
};

/** Named styles, so that a reader can restyle the whole file in Word. */
export function stylesFor(locale: string): IStylesOptions {
  return {
    default: {
      document: {
        run: { font: 'Calibri', size: 20, language: { value: locale } },
        paragraph: { spacing: { after: 40 } },
      },
      title: { run: { size: 40, bold: true }, paragraph: { spacing: { after: 80 } } },
      heading1: {
        run: { size: 26, bold: true, color: ACCENT },
        paragraph: { spacing: { before: 220, after: 60 }, keepNext: true, outlineLevel: 0 },
      },
      heading2: {
        run: { size: 21, bold: true },
        paragraph: { spacing: { before: 100, after: 20 }, keepNext: true, outlineLevel: 1 },
      },
    },
    paragraphStyles: [
      { id: 'Normal', name: 'Normal', quickFormat: true },
      {
        id: 'Remark',
        name: 'Remark',
        basedOn: 'Normal',
        run: { size: 16, color: QUIET },
        paragraph: { spacing: { before: 160 }, contextualSpacing: true },
      },
    ],
    characterStyles: [
      { id: 'Quiet', name: 'Quiet', run: { color: QUIET } },
      { id: 'Source', name: 'Source', run: { size: 16, color: QUIET } },
      { id: 'SourceLink', name: 'Source Link', run: { size: 16, color: ACCENT } },
      { id: 'Mark', name: 'Mark', run: { size: 16, shading: { type: 'clear', fill: 'FFF1C2' } } },
    ],
  };
}
