/** Chromium, and an MCP Apps host made of the protocol's own bridge in front of a real server. */
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { build } from 'rolldown';
import { expect, onTestFinished } from 'vitest';
import { runCli, tempFolder } from '../support/product.ts';
import { projectRoot } from '../support/requires.ts';
import { NOW } from './world.ts';

export const chromiumPath = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, 'chromium'))
  .find(existsSync);

export function launchBrowser() {
  // In a process of its own, a frame can set its timers before the test's clock has reached it.
  const args = ['--disable-gpu', '--disable-quic', '--disable-site-isolation-trials'];
  return chromium.launch({ executablePath: chromiumPath, args });
}

/** A page with no network, which notes every request and error. Its zone is far from the server's on purpose. */
export async function openPage(
  browser,
  { width = 1100, height = 800, now = NOW, holdsTimers = false, ...options } = {},
) {
  const viewport = { width, height };
  const page = await browser.newPage({
    viewport,
    offline: true,
    locale: 'en-US',
    timezoneId: 'Asia/Tokyo',
    ...options,
  });
  page.setDefaultTimeout(30_000);
  if (holdsTimers) {
    // Time then passes only when the test moves it.
    await page.clock.install({ time: Date.parse(now) - 60_000 });
    await page.clock.pauseAt(now);
  } else await page.clock.setFixedTime(now);
  const faults = [];
  page.on('request', (request) => request.isNavigationRequest() || faults.push(request.url()));
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  return { page, faults };
}

/** A page that fails its test on any request or error, and closes with it. */
export async function openWatched(browser, options) {
  const { page, faults } = await openPage(browser, options);
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  return page;
}

/** The page that `agenda --html` saves. */
export async function openSaved(browser, env, words, options) {
  const file = join(tempFolder(), 'week.html');
  expect(runCli(['agenda', ...words, '--html', file], env).status).toBe(0);
  const page = await openWatched(browser, options);
  await page.goto(pathToFileURL(file).href);
  return page;
}

export const block = (view, title) => view.locator('.event', { hasText: title });
export const press = (view, name) => view.getByRole('button', { name, exact: true }).click();
export const textOf = async (locator) => (await locator.innerText()).replace(/\s+/g, ' ');
export const says = (locator) => expect.poll(() => textOf(locator), { timeout: 20_000 });

let bridgeCode;

async function bridgeScript() {
  const input = join(projectRoot, 'node_modules/@modelcontextprotocol/ext-apps/dist/src/app-bridge.js');
  const output = { format: 'iife', name: 'Apps' };
  bridgeCode ??= (await build({ input, platform: 'browser', write: false, logLevel: 'silent', output })).output[0].code;
  return bridgeCode;
}

/**
 * Calls the planner and shows its result as a host would. Returns the frame that holds the view.
 * In the host's window, `opened` lists the links that it was asked to open, and a test may replace `bridge.oncalltool`.
 */
export async function showInHost(page, server, args, { canCallTools = true, hostContext = {} } = {}) {
  const { resourceUri } = server.tools.find(({ name }) => name === 'planner')._meta.ui;
  const [{ text: html }] = (await server.client.readResource({ uri: resourceUri })).contents;
  await page.exposeFunction('callServer', (params) => server.raw(params.name, params.arguments));
  await page.setContent(
    '<body style="margin:0"><iframe sandbox="allow-scripts" style="display:block;width:100%;border:0"></iframe>',
  );
  await page.addScriptTag({ content: await bridgeScript() });
  await page.evaluate(
    async ({ html, args, canCallTools, hostContext }) => {
      const frame = document.querySelector('iframe');
      const capabilities = canCallTools ? { serverTools: {}, openLinks: {} } : {};
      const bridge = new Apps.AppBridge(null, { name: 'host', version: '1' }, capabilities, { hostContext });
      window.bridge = bridge;
      if (canCallTools) bridge.oncalltool = (params) => callServer(params);
      window.opened = [];
      bridge.onopenlink = async ({ url }) => {
        opened.push(url);
        return {};
      };
      bridge.onsizechange = ({ height }) => frame.style.setProperty('height', `${height}px`);
      const initialized = new Promise((resolve) => {
        bridge.oninitialized = resolve;
      });
      await bridge.connect(new Apps.PostMessageTransport(frame.contentWindow, frame.contentWindow));
      frame.srcdoc = html;
      await initialized;
      await bridge.sendToolInput({ arguments: args });
      await bridge.sendToolResult(await callServer({ name: 'planner', arguments: args }));
    },
    { html, args, canCallTools, hostContext },
  );
  const view = page.frameLocator('iframe');
  await view.locator('main[aria-busy=false]').waitFor();
  return view;
}
