/** Tab completion. The shell's script only asks the program, so it never goes out of date. */
import { Argument, type Command } from 'commander';
import { runCall } from '../../core/gate/gate.ts';
import { PRODUCT } from '../../core/product.ts';
import type { Tool } from '../../core/tools/definition.ts';
import { choicesOf, type SettingsFor } from '../actions/options.ts';
import { say } from '../output/terminal.ts';

const SCRIPTS: Record<string, string> = {
  // Choices are read line by line and quoted, since a list's name must never be run.
  bash: `_apple_events_mcp() {
  local choice
  COMPREPLY=()
  while IFS= read -r choice; do
    COMPREPLY+=("$(printf '%q' "$choice")")
  done < <(${PRODUCT.name} __complete -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _apple_events_mcp ${PRODUCT.name}`,
  zsh: `_apple_events_mcp() {
  local -a choices
  choices=(\${(f)"$(${PRODUCT.name} __complete -- "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  compadd -- "\${choices[@]}" || _files
}
compdef _apple_events_mcp ${PRODUCT.name}`,
};

const NAME_SOURCES: [RegExp, string][] = [
  [/^--(filter|target)-list$/, 'lists'],
  [/^--((filter|target)-calendar|calendars)$/, 'calendars'],
];

async function choicesAfter(
  program: Command,
  words: string[],
  current: string,
  tools: Tool[],
  settingsFor: SettingsFor,
): Promise<string[]> {
  const command = words.reduce(
    (parent, word) => parent.commands.find((each) => [each.name(), ...each.aliases()].includes(word)) ?? parent,
    program,
  );
  const option = command.options.find(({ long, short }) => [long, short ?? long].includes(words.at(-1)));
  if (option?.required) {
    const noun = NAME_SOURCES.find(([pattern]) => pattern.test(option.long ?? ''))?.[1];
    const tool = tools.find((each) => each.noun === noun);
    const reply = tool && (await runCall(settingsFor({}), tool, { action: 'read' }));
    return reply ? reply.envelope.records.map(({ title }) => String(title)) : choicesOf(option);
  }
  if (current.startsWith('-'))
    return [
      ...command.options.flatMap(({ short, long }) =>
        [short, long].filter((flag): flag is string => flag?.startsWith('--') === true),
      ),
      '--help',
    ];
  const subcommands = command.createHelp().visibleCommands(command);
  return [...subcommands.map((each) => each.name()), ...(command.registeredArguments[0]?.argChoices ?? [])];
}

export function addCompletions(program: Command, tools: Tool[], settingsFor: SettingsFor): void {
  program
    .command('completions')
    .description('Print the script for tab completion')
    .addArgument(new Argument('<shell>').choices(Object.keys(SCRIPTS)))
    .addHelpText(
      'after',
      `\nAdd to ~/.zshrc, after compinit, or to ~/.bashrc:\n  eval "$(${PRODUCT.name} completions zsh)"\n  eval "$(${PRODUCT.name} completions bash)"`,
    )
    .action((shell: string) => say(SCRIPTS[shell] ?? ''));
  program
    .command('__complete', { hidden: true })
    .argument('[words...]')
    .action(async (words: string[]) => {
      const current = (words.at(-1) ?? '').replace(/^["']|\\/g, '');
      const choices = await choicesAfter(program, words.slice(0, -1), current, tools, settingsFor);
      for (const choice of choices) if (choice.startsWith(current) && !choice.includes('\n')) say(choice);
    });
}
