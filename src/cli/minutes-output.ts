import { type Command, Option } from 'commander';
import { InputError } from '../core/errors.ts';
import type { Minutes } from '../core/types.ts';
import {
  CITATION_STYLES,
  MINUTES_FORMATS,
  type MinutesFormat,
  type RenderOptions,
  TEMPLATE_FORMATS,
  type TemplateFormat,
} from '../render/options.ts';
import { recordingLinks } from '../render/recording.ts';
import { deliverOutput } from './deliver.ts';
import { addOutputOptions, formatOfName, type OutputFlags, type OutputPlan, planOutput } from './output.ts';
import { readTextFile } from './text-file.ts';

/** As flags, `template` is a path. */
export type MinutesOutputFlags = OutputFlags<MinutesFormat> & RenderOptions;

type Template = { source: string; format: TemplateFormat };
export type MinutesPlan = OutputPlan<MinutesFormat> & { options: Omit<RenderOptions, 'template'>; template?: Template };

export const citationsOption = (): Option =>
  new Option('--citations <style>', 'none gives a clean copy').choices(CITATION_STYLES);

export function addMinutesOutputOptions(command: Command): Command {
  return addOutputOptions(command, MINUTES_FORMATS)
    .addOption(citationsOption())
    .option('--with-transcript', 'append the whole transcript')
    .option('--template <file>', 'lay the minutes out with a Liquid template')
    .option('--recording <url>', 'link each time into the recording');
}

/** Call this before loading a model. `inputs` are the files that the command reads, which no output may replace. */
export async function planMinutesOutput(flags: MinutesOutputFlags, inputs: string[]): Promise<MinutesPlan> {
  const { citations, withTranscript, recording, template: path } = flags;
  const options = { citations, withTranscript, recording };
  if (recording !== undefined) recordingLinks(recording);
  if (path === undefined) return { ...(await planOutput(flags, MINUTES_FORMATS, inputs)), options };

  const named = formatOfName(path.replace(/\.liquid$/i, ''), TEMPLATE_FORMATS);
  const formats = named ? [...new Set([named, ...MINUTES_FORMATS])] : MINUTES_FORMATS;
  const plan = await planOutput(flags, formats, [...inputs, path]);
  const candidates = named ? [named] : TEMPLATE_FORMATS;
  const [format, another] = candidates.filter((candidate) => plan.targets.some(({ format }) => format === candidate));
  if (!format)
    throw new InputError(`${path} can lay out ${candidates.join(', ')} only, and no output has that format.`);
  if (another) throw new InputError(`Name the template after the format it lays out, as in layout.${format}.liquid.`);

  const source = await readTextFile(path);
  (await import('../render/template.ts')).checkTemplate(source, format);
  return { ...plan, options, template: { source, format } };
}

export async function deliverMinutes(plan: MinutesPlan, minutes: Minutes): Promise<void> {
  const { renderMinutes } = await import('../render/minutes.ts');
  await deliverOutput(plan, (format) => {
    const template = format === plan.template?.format ? plan.template.source : undefined;
    return renderMinutes(minutes, format, { ...plan.options, template });
  });
}
