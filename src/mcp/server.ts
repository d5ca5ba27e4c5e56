/**
 * The stdio server. Starting it has no side effects, since a client may launch a copy only to learn its protocol
 * version.
 */
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  Server,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { PRODUCT } from '../core/product.ts';
import type { Settings } from '../core/settings/settings.ts';
import type { Tool } from '../core/tools/definition.ts';
import { instructionsFor } from './instructions.ts';
import { listResources, readResource } from './resources.ts';
import { listTools } from './tool-list.ts';

/** Some hosts declare forms, show nothing, and give up on the call after a minute. */
const FORM_TIMEOUT_MS = 55_000;
/** Above the largest call that the stated limits allow, so that those are refused by name and not by hanging up. */
const MESSAGE_BYTES = 64 * 2 ** 20;

/** Uses the SDK's low-level server, because the gate does the validating: blanks must reach it before any schema. */
function createServer(settings: Settings, tools: Tool[]): Server {
  const server = new Server(PRODUCT, {
    capabilities: { tools: {}, prompts: {}, resources: {}, completions: {} },
    instructions: instructionsFor(settings),
    inputRequired: { roundTimeoutMs: FORM_TIMEOUT_MS },
  });
  server.setRequestHandler('tools/list', () => ({ tools: listTools(tools, settings.policy) }));
  function capabilitiesIn({ mcpReq }: ServerContext): ClientCapabilities | undefined {
    const envelope: { [CLIENT_CAPABILITIES_META_KEY]?: ClientCapabilities } = mcpReq.envelope ?? {};
    return envelope[CLIENT_CAPABILITIES_META_KEY] ?? server.getClientCapabilities();
  }
  server.setRequestHandler('tools/call', async (request, context) => {
    const capabilities = capabilitiesIn(context);
    return (await import('./call-tool.ts')).callTool({ settings, tools, capabilities }, request, context);
  });
  const prompts = (): Promise<typeof import('./prompts.ts')> => import('./prompts.ts');
  server.setRequestHandler('prompts/list', async () => ({ prompts: (await prompts()).listPrompts(settings.policy) }));
  server.setRequestHandler('prompts/get', async (request) => (await prompts()).getPrompt(settings, tools, request));
  server.setRequestHandler('completion/complete', async (request) => (await prompts()).complete(settings, request));
  server.setRequestHandler('resources/list', () => ({ resources: listResources(settings.policy) }));
  server.setRequestHandler('resources/templates/list', () => ({ resourceTemplates: [] }));
  server.setRequestHandler('resources/read', ({ params }, context) =>
    readResource(settings, params.uri, capabilitiesIn(context)),
  );
  return server;
}

/** Resolves when the client has gone. */
export function serve(settings: Settings, tools: Tool[]): Promise<void> {
  const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: MESSAGE_BYTES });
  serveStdio(() => createServer(settings, tools), { transport });
  return new Promise((resolve) => {
    const closeConnection = transport.onclose;
    transport.onclose = () => {
      closeConnection?.();
      resolve();
    };
  });
}
