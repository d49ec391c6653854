import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { closestMatch } from 'leven';

/** Improves on commander's answers to a mistyped line. Call it before commands are added, since they inherit it. */
export function explainMistakes(program: Command): void {
  // An unknown option is quoted with its value, which may be a URL with a password.
  program.configureOutput({ outputError: (text, write) => write(text.replace(/:\/\/.*@/g, '://***@')) });
  program.hook('preSubcommand', beforeCommand);
}

function beforeCommand(parent: Command, chosen: Command): void {
  suggestCommand(parent);
  if (chosen.commands.length > 0) chosen.hook('preSubcommand', beforeCommand);
  else requireOptionsLast(chosen);
}

/** Commander takes a mistyped command for the default command's argument. */
function suggestCommand(parent: Command): void {
  const [word = ''] = parent.args;
  const names = parent.commands.flatMap((command) => [command.name(), ...command.aliases()]);
  if (names.includes(word) || !/^[a-z]+$/i.test(word) || existsSync(word)) return;
  const meant = closestMatch(word.toLowerCase(), [...names, 'help'], { maxDistance: 2 });
  if (meant) parent.error(`error: unknown command '${word}'\n(Did you mean ${meant}?)`);
}

/** Commander reports a missing option before an unknown one, which may be that very option mistyped. */
function requireOptionsLast(command: Command): void {
  for (const option of command.options.filter(({ mandatory }) => mandatory)) {
    option.makeOptionMandatory(false);
    command.hook('preAction', () => {
      if (command.getOptionValue(option.attributeName()) === undefined)
        command.error(`error: required option '${option.flags}' not specified`);
    });
  }
}
