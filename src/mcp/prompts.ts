/** Listing, filling in and completing the prompts that the policy leaves. */

import {
  type CompleteRequest,
  type CompleteResult,
  type GetPromptRequest,
  type GetPromptResult,
  type Prompt as ListedPrompt,
  ProtocolError,
  ProtocolErrorCode,
} from '@modelcontextprotocol/server';
import { listsTool } from '../apps/reminders/tools.ts';
import { errorText, escaped, quote, toAppError } from '../core/errors.ts';
import { runCall } from '../core/gate/gate.ts';
import { fold } from '../core/names.ts';
import type { Policy } from '../core/settings/policy.ts';
import type { Settings } from '../core/settings/settings.ts';
import { text } from '../core/tools/arguments.ts';
import type { Tool } from '../core/tools/definition.ts';
import { type Prompt, promptText } from './prompts/template.ts';
import { PROMPTS } from './prompts/texts.ts';

/** The most completions that the protocol allows. */
const COMPLETIONS_SHOWN = 100;

function invalid(message: string): ProtocolError {
  return new ProtocolError(ProtocolErrorCode.InvalidParams, message);
}

function offered(policy: Policy): Prompt[] {
  return PROMPTS.filter(({ apps }) => apps.some((app) => policy.apps[app]));
}

function findPrompt(policy: Policy, name: string): Prompt {
  const prompt = offered(policy).find((each) => each.name === name);
  if (!prompt) throw invalid(`Unknown prompt: ${escaped(name)}. List the prompts to see their names.`);
  return prompt;
}

export function listPrompts(policy: Policy): ListedPrompt[] {
  return offered(policy).map(({ name, title, description, argument }) => ({
    name,
    title,
    description,
    arguments: [{ name: argument.name, description: argument.description, required: false }],
  }));
}

function inputOf({ argument: { name, alias, maxLength } }: Prompt, args: Record<string, string>): string | undefined {
  const unknown = Object.keys(args).find((key) => key !== name && key !== alias);
  if (unknown !== undefined)
    throw invalid(`${quote(unknown)} is not an argument of this prompt. It takes ${quote(name)}.`);
  const [input, other] = new Set(Object.values(args).flatMap((value) => value.trim() || []));
  if (other) throw invalid(`${quote(name)} and ${quote(alias)} are one argument. Give only one of them.`);
  const problem = text(maxLength).optional().safeParse(input).error?.issues[0]?.message;
  if (problem) throw invalid(`${quote(name)} ${problem}.`);
  return input;
}

export function getPrompt({ policy }: Settings, tools: Tool[], { params }: GetPromptRequest): GetPromptResult {
  const prompt = findPrompt(policy, params.name);
  const body = promptText(prompt, inputOf(prompt, params.arguments ?? {}), { tools, policy }, Date.now());
  return { description: prompt.description, messages: [{ role: 'user', content: { type: 'text', text: body } }] };
}

async function listNames(settings: Settings): Promise<string[]> {
  const names = new Set<string>();
  let cursor: string | undefined;
  try {
    do {
      const reply = await runCall(settings, listsTool, { action: 'read', cursor });

      for (const { title } of reply.envelope.records) names.add(String(title));
      cursor = reply.envelope.nextCursor;
    } while (cursor);
  } catch (error) {
    throw new ProtocolError(ProtocolErrorCode.InternalError, errorText(toAppError(error)));
  }
  return [...names];
}

/** Names that begin with what was typed come before those that only hold it. */
export async function complete(settings: Settings, { params }: CompleteRequest): Promise<CompleteResult> {
  const argument = params.ref.type === 'ref/prompt' ? findPrompt(settings.policy, params.ref.name).argument : undefined;
  const isListName = argument?.completesListNames && [argument.name, argument.alias].includes(params.argument.name);
  const typed = fold(params.argument.value.trim());
  const values = (isListName ? await listNames(settings) : [])
    .filter((name) => fold(name).includes(typed))
    .sort((a, b) => Number(fold(b).startsWith(typed)) - Number(fold(a).startsWith(typed)));
  const hasMore = values.length > COMPLETIONS_SHOWN;
  return { completion: { values: values.slice(0, COMPLETIONS_SHOWN), total: values.length, hasMore } };
}
