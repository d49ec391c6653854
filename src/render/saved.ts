import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import * as z from 'zod';
import { InputError } from '../core/errors.ts';
import { minutesSchema } from '../core/schemas.ts';
import type { Minutes } from '../core/types.ts';
import { plainLine } from './plain.ts';

const MISTAKES_SHOWN = 5;

/**
 * Reads minutes saved as JSON. People edit these, so comments and trailing commas pass,
 * and a mistake is reported with its line. `name` is what messages call the file.
 */
export function parseMinutes(json: string, name = 'The JSON'): Minutes {
  const lineAt = (offset: number): string => `${name}, line ${json.slice(0, offset).split('\n').length}`;
  const notMinutes = new InputError(
    `${name} does not hold saved minutes. Make them with: minuta summarize TRANSCRIPT -o minutes.json`,
  );

  const errors: ParseError[] = [];
  const tree = parseTree(json, errors, { allowTrailingComma: true });
  if (tree?.type !== 'object') throw notMinutes;
  if (errors[0]) {
    const reason = printParseErrorCode(errors[0].error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    throw new InputError(`${lineAt(errors[0].offset)}: this is not valid JSON (${reason}).`);
  }
  if (!['transcript', 'decisions'].some((key) => findNodeAtLocation(tree, [key]))) throw notMinutes;

  const parsed = minutesSchema.safeParse(getNodeValue(tree), {
    error: ({ input }) => (input === undefined ? 'missing' : undefined),
  });
  if (parsed.success) return parsed.data;
  const { issues } = parsed.error;
  const mistakes = issues.slice(0, MISTAKES_SHOWN).map(({ path, message }) => {
    const reason = message.replace(/^Invalid \w+: /, '');
    return plainLine(`${lineAt(nearest(tree, path).offset)}: ${z.core.toDotPath(path)}: ${reason}.`);
  });
  if (issues.length > MISTAKES_SHOWN) mistakes.push(`And ${issues.length - MISTAKES_SHOWN} more.`);
  throw new InputError(mistakes.join('\n'));
}

/** The node at a path or, for a missing field, the object that lacks it. */
function nearest(tree: Node, path: PropertyKey[]): Node {
  return (
    findNodeAtLocation(
      tree,
      path.filter((key) => typeof key !== 'symbol'),
    ) ?? nearest(tree, path.slice(0, -1))
  );
}
