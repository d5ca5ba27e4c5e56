import type {
  CallToolRequest,
  CallToolResult,
  ClientCapabilities,
  InputRequiredResult,
  ServerContext,
} from '@modelcontextprotocol/server';
import { AppError, errorText, escaped, toAppError } from '../core/errors.ts';
import { runCall } from '../core/gate/gate.ts';
import type { Reply } from '../core/results/envelope.ts';
import type { Settings } from '../core/settings/settings.ts';
import type { Tool } from '../core/tools/definition.ts';
import { canAsk, Forms, showsForms } from './forms.ts';

export interface Session {
  settings: Settings;
  tools: Tool[];
  capabilities?: ClientCapabilities;
}

const forms = new Forms();

/** A host shows the model either `content` or `structuredContent`, so each is complete alone. */
function resultOf({ summary, envelope, failure, image }: Reply): CallToolResult {
  const json = JSON.stringify(envelope);
  return {
    isError: failure !== undefined,
    content: [
      { type: 'text', text: failure ? errorText(failure) : summary },
      { type: 'text', text: json },
      ...(image ? [{ type: 'image' as const, mimeType: image.mimeType, data: image.base64 }] : []),
    ],
    structuredContent: JSON.parse(json),
  };
}

function progressReporter({ mcpReq }: ServerContext): ((progress: number, total: number) => void) | undefined {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  // A client that has gone must not stop a write half way.
  return (progress, total) =>
    void mcpReq
      .notify({ method: 'notifications/progress', params: { progressToken, progress, total } })
      .catch(() => {});
}

export async function callTool(
  { settings, tools, capabilities }: Session,
  { params }: CallToolRequest,
  context: ServerContext,
): Promise<CallToolResult | InputRequiredResult> {
  try {
    const tool = tools.find(({ name }) => name === params.name);
    if (!tool)
      throw new AppError('invalid_input', `Unknown tool: ${escaped(params.name)}. List the tools to see their names.`);
    const options = {
      canAsk: canAsk(settings.policy, capabilities),
      ticket: forms.redeem(context),
      signal: context.mcpReq.signal,
      onProgress: progressReporter(context),
    };
    const args = params.arguments ?? {};
    const result = await runCall(settings, tool, args, options);
    if (!('ticket' in result)) return resultOf(result);
    if (showsForms(capabilities)) return forms.ask(result);
    const { answerByDialog } = await import('./answer-by-dialog.ts');
    return resultOf(await answerByDialog(result, settings, tool, args, options));
  } catch (error) {
    return { isError: true, content: [{ type: 'text', text: errorText(toAppError(error)) }] };
  }
}
