/** Real hosts, from their own packages, each set up by our `setup` for a new user whose store is the helper. */
import { networkInterfaces } from 'node:os';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect } from 'vitest';
import { CONFIGS, newUser, SETTINGS } from '../setup/user.ts';
import { editStandin, readStandin, standinHelper } from '../support/helper.ts';
import { FORMATS, scriptedModel } from './scripted-model.ts';

const PROMPT = 'Look after my reminders.';
const installed = (path) => join(process.env.HOSTS_FOLDER, 'node_modules', path);

/** `start` points the host at the model, and gives its command and the variables that it needs. */
export const HOSTS = {
  codex: {
    format: FORMATS.responses,
    start(_user, url, approves) {
      const settings = [
        'model="scripted"',
        'model_provider="scripted"',
        `model_providers.scripted={name="scripted",base_url="${url}/v1",wire_api="responses"}`,
        ...(approves ? ['mcp_servers.apple-events-mcp.default_tools_approval_mode="approve"'] : []),
      ];
      const options = settings.flatMap((each) => ['-c', each]);
      return { command: [installed('.bin/codex'), 'exec', '--skip-git-repo-check', ...options, PROMPT] };
    },
  },
  gemini: {
    format: FORMATS.gemini,
    start(user, url) {
      const [file] = CONFIGS.gemini;
      user.write(file, { ...JSON.parse(user.read(file)), security: { auth: { selectedType: 'gemini-api-key' } } });
      user.write('.gemini/trustedFolders.json', { [user.home]: 'TRUST_FOLDER' });
      return {
        command: [installed('.bin/gemini'), '-m', 'gemini-2.5-pro', '--approval-mode', 'yolo', '-p', PROMPT],
        env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: 'none' },
      };
    },
  },
  opencode: {
    format: FORMATS.chat,
    start(user, url) {
      const scripted = { npm: '@ai-sdk/openai-compatible', options: { baseURL: `${url}/v1` }, models: { model: {} } };
      const [file] = CONFIGS.opencode;
      user.write(file, { ...JSON.parse(user.read(file)), provider: { scripted }, model: 'scripted/model' });
      return {
        command: [installed(`opencode-linux-${process.arch}/bin/opencode`), 'run', PROMPT],
        env: { OPENCODE_DISABLE_MODELS_FETCH: '1' },
      };
    },
  },
};

/** `PATH` may hold stand-in programs, and the other variables go in settings.env. */
export function userOf(name, { PATH = `${dirname(process.execPath)}:/usr/bin:/bin`, ...variables } = {}) {
  expect(Object.keys(networkInterfaces()), 'a host may run only where there is nothing but loopback').toEqual(['lo']);
  const user = newUser();
  const data = user.path('eventkit.json');
  // A host passes few variables on to a server, so the helper's script names the stand-in's data itself.
  const script = `#!/bin/sh\nEVENTKIT_STANDIN_DATA="${data}" exec '${standinHelper()}' "$@"\n`;
  user.write('event', script, 0o755);
  editStandin(data, () => {});
  const settings = { APPLE_EVENTS_STORE: 'eventkit', APPLE_EVENTS_HELPER: user.path('event'), ...variables };
  user.write(
    SETTINGS,
    Object.entries(settings)
      .map(([key, value]) => `${key}=${value}\n`)
      .join(''),
  );
  user.setup(name);
  return {
    ...user,
    stored: () => readStandin(data),
    /** One session of the host, in which the model follows the script. Gives what the model saw. */
    async ask(script, { approves = true } = {}) {
      const model = await scriptedModel(HOSTS[name].format, script);
      const { command, env } = HOSTS[name].start(user, model.url, approves);
      const { exitCode, all } = await execa(command[0], command.slice(1), {
        env: { HOME: user.home, PATH, ...env },
        extendEnv: false,
        cwd: user.home,
        stdin: 'ignore',
        all: true,
        reject: false,
        timeout: 240_000,
      });
      expect([exitCode, model.results.length], all).toEqual([0, script.length]);
      return model;
    },
  };
}
