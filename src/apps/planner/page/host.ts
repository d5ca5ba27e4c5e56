/**
 * The page's side of the MCP Apps protocol: JSON-RPC over postMessage. The library's `App` class would make the
 * page over ten times its size, so only the library's types are used here; the tests run it against its host bridge.
 */
import type {
  McpUiHostContext,
  McpUiInitializeRequest,
  McpUiInitializeResult,
  McpUiToolInputNotification,
  McpUiToolResultNotification,
} from '@modelcontextprotocol/ext-apps';

export type ToolResult = McpUiToolResultNotification['params'];

export interface Listener {
  onContext(context: McpUiHostContext): void;
  onInput(args: Record<string, unknown>): void;
  onResult(result: ToolResult): void;
  onCancel(): void;
}

type Message = { jsonrpc?: string; id?: number | string; result?: unknown; error?: { message: string } } & (
  | McpUiToolInputNotification
  | McpUiToolResultNotification
  | { method: 'ui/notifications/host-context-changed'; params: McpUiHostContext }
  | { method?: 'ui/notifications/tool-cancelled' | 'ui/resource-teardown' | 'ping' }
);

const METHOD_NOT_FOUND = -32601;
/** How long the host gets to answer. A write may wait for the user's consent. */
export const DEADLINE_MS = { read: 30_000, write: 90_000 };

/** A result's structured content. For an error result, throws its text. */
export function resultContent<Result>({ isError, content, structuredContent }: ToolResult): Result {
  if (!isError && structuredContent) return structuredContent as Result;
  throw new Error(content?.[0]?.type === 'text' ? content[0].text : 'The server gave no result.');
}

export class Host {
  canCallTools = false;
  canOpenLinks = false;
  readonly #listener: Listener;
  readonly #waiting = new Map<unknown, (reply: Message) => void>();
  #lastId = 0;

  constructor(listener: Listener) {
    this.#listener = listener;
  }

  async connect(): Promise<void> {
    addEventListener(
      'message',
      ({ source, data }) => source === parent && data?.jsonrpc === '2.0' && this.#receive(data),
    );
    const params: McpUiInitializeRequest['params'] = {
      appInfo: { name: 'apple-events-week', version: '1' },
      appCapabilities: {},
      protocolVersion: '2026-01-26',
    };
    const { hostCapabilities, hostContext } = await this.#request<McpUiInitializeResult>('ui/initialize', params);
    this.canCallTools = hostCapabilities.serverTools !== undefined;
    this.canOpenLinks = hostCapabilities.openLinks !== undefined;
    this.#listener.onContext(hostContext ?? {});
    this.#send({ method: 'ui/notifications/initialized', params: {} });
    new ResizeObserver(() => {
      const height = Math.ceil(document.body.getBoundingClientRect().height);
      this.#send({ method: 'ui/notifications/size-changed', params: { height } });
    }).observe(document.body);
  }

  async callTool<Result>(name: string, args: Record<string, unknown>, deadlineMs?: number): Promise<Result> {
    return resultContent(await this.#request('tools/call', { name, arguments: args }, deadlineMs));
  }

  async openLink(url: string): Promise<void> {
    const { isError } = await this.#request<{ isError?: boolean }>('ui/open-link', { url });
    if (isError) throw new Error('The app that shows this page did not open the link.');
  }

  #send(message: object): void {
    parent.postMessage({ jsonrpc: '2.0', ...message }, '*');
  }

  #request<Result>(method: string, params: object, deadlineMs = DEADLINE_MS.read): Promise<Result> {
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, ({ result, error }) =>
        error ? reject(new Error(error.message)) : resolve(result as Result),
      );
      setTimeout(() => {
        if (this.#waiting.delete(id)) reject(new Error('The app that shows this page did not answer.'));
      }, deadlineMs);
      this.#send({ id, method, params });
    });
  }

  #receive(message: Message): void {
    const { id } = message;
    if (message.method === undefined) {
      this.#waiting.get(id)?.(message);
      this.#waiting.delete(id);
    } else if (message.method === 'ui/notifications/tool-input') this.#listener.onInput(message.params.arguments ?? {});
    else if (message.method === 'ui/notifications/tool-result') this.#listener.onResult(message.params);
    else if (message.method === 'ui/notifications/host-context-changed') this.#listener.onContext(message.params);
    else if (message.method === 'ui/notifications/tool-cancelled') this.#listener.onCancel();
    else if (message.method === 'ping' || message.method === 'ui/resource-teardown') this.#send({ id, result: {} });
    else if (id !== undefined) this.#send({ id, error: { code: METHOD_NOT_FOUND, message: 'Method not found' } });
  }
}
