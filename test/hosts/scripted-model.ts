/** A model on loopback that makes the calls of a script, one a turn, in each provider's streamed format. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

const DONE = 'Done.';

/**
 * For each format: the tools that a request offers, the results that it carries, and the events of a reply. A reply
 * without a call is the closing text.
 */
export const FORMATS = {
  responses: {
    tools: ({ tools = [] }) =>
      tools.flatMap((each) => each.tools?.map((tool) => ({ ...tool, namespace: each.name })) ?? each),
    results: ({ input }) => input.filter(({ type }) => type === 'function_call_output').map(({ output }) => output),
    events(call, id) {
      const item = call
        ? {
            type: 'function_call',
            call_id: id,
            name: call.tool.name,
            namespace: call.tool.namespace,
            arguments: JSON.stringify(call.input),
          }
        : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: DONE }] };
      return [
        { type: 'response.created', response: { id } },
        { type: 'response.output_item.done', item },
        { type: 'response.completed', response: { id } },
      ];
    },
  },
  gemini: {
    tools: ({ tools = [] }) => tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations),
    results: ({ contents }) =>
      contents.flatMap(({ parts }) => (parts.some((part) => part.functionResponse) ? [parts] : [])),
    events(call) {
      const part = call ? { functionCall: { name: call.tool.name, args: call.input } } : { text: DONE };
      return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
    },
  },
  chat: {
    tools: ({ tools = [] }) => tools.map((tool) => tool.function),
    results: ({ messages }) => messages.filter(({ role }) => role === 'tool').map(({ content }) => content),
    events(call, id) {
      const called = call && { name: call.tool.name, arguments: JSON.stringify(call.input) };
      const delta = call ? { tool_calls: [{ index: 0, id, type: 'function', function: called }] } : { content: DONE };
      return [
        { id, choices: [{ index: 0, delta: { role: 'assistant', ...delta } }] },
        { id, choices: [{ index: 0, delta: {}, finish_reason: call ? 'tool_calls' : 'stop' }] },
      ];
    },
  },
};

/** A result's strings, joined, however the host wrapped them. */
function textOf(result) {
  return typeof result === 'object' && result !== null ? Object.values(result).map(textOf).join('\n') : String(result);
}

/** Each step of `script` is `[tool, input]`, or a function that makes one from the results so far. */
export async function scriptedModel(format, script) {
  const model = { url: '', requests: [], tools: [], results: [] };
  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => undefined);
    if (!body) return response.writeHead(404).end();
    const tools = format.tools(body);
    const find = (name) => tools.find((tool) => new RegExp(`(^|_)${name}$`).test(tool.name));
    let call;
    // A host also asks for titles and the like, with none of our tools.
    if (find('planner')) {
      model.requests.push(body);
      Object.assign(model, { tools, results: format.results(body).map(textOf) });
      const step = script[model.results.length];
      const [name, input] = (typeof step === 'function' ? step(model.results) : step) ?? [];
      call = name && { tool: find(name), input };
    }
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of format.events(call, `call_${model.results.length}`))
      response.write(`data: ${JSON.stringify(event)}\n\n`);
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  model.url = `http://127.0.0.1:${server.address().port}`;
  return model;
}
