export const MINUTES_FORMATS = ['md', 'json', 'txt', 'html', 'docx', 'csv'] as const;
export type MinutesFormat = (typeof MINUTES_FORMATS)[number];

export const TEMPLATE_FORMATS = ['md', 'txt', 'html'] as const;
export type TemplateFormat = (typeof TEMPLATE_FORMATS)[number];

export const CITATION_STYLES = ['inline', 'none'] as const;

/** JSON heeds none of these: it always holds the whole result. */
export type RenderOptions = {
  /** `none` gives a clean copy, with no citations and no cited speech. Default: `inline`. */
  citations?: (typeof CITATION_STYLES)[number];
  /** Append the whole transcript. Default: false, so that a file holds no speech but what it cites. */
  withTranscript?: boolean;
  /** The source of a Liquid template that replaces the layout of `md`, `txt` or `html`. */
  template?: string;
  /** The recording's http(s) address, into which each time links. `{seconds}` in it stands for the time. */
  recording?: string;
};
