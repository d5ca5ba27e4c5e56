/** Every request to the network: where it may go, how long it may take and how much may come back. */
import { setTimeout as sleep } from 'node:timers/promises';
import { AppError, quote } from '../../core/errors.ts';
import { PRODUCT } from '../../core/product.ts';
import { mayReach } from '../../core/settings/caldav.ts';
import type { Variables } from '../../core/settings/variables.ts';
import { RESOURCE_BYTES } from './limits.ts';
import { type Login, loginFor, loginRefusal } from './login.ts';

export interface ServerOptions {
  url: string;
  logins(): Variables;
  /** The deadline for one request, including its redirects, waits and body. */
  timeoutMs?: number;
  /** The policy hides some fields. A server's reason for a refusal may quote them, so it is then left out. */
  hidesFields?: boolean;
}

export interface DavRequest {
  method: 'OPTIONS' | 'GET' | 'PROPFIND' | 'REPORT' | 'PUT' | 'DELETE' | 'MOVE' | 'MKCALENDAR' | 'PROPPATCH';
  url: URL;
  headers?: Record<string, string>;
  body?: string | Buffer<ArrayBuffer>;
  maxBytes?: number;
}

export interface HttpReply {
  status: number;
  /** The address that answered, after any redirects. */
  url: URL;
  headers: Headers;
  body: Buffer;
  /** Whether a text from this reply may be shown to the caller. */
  mayShow(text: string): boolean;
}

/** A reply that came, but cannot be used: too long, or not the XML that was asked for. */
export class BadReply extends AppError {
  constructor(problem: string) {
    super('store_error', `The CalDAV server's reply ${problem}. Check the store's URL, or try again later.`);
  }
}

export class OtherOrigin extends AppError {
  constructor(url?: URL) {
    super(
      'store_error',
      `The CalDAV server pointed to another origin, ${quote(url?.origin ?? 'unreadable')}, so nothing was sent there. If you trust that address, set the store to it.`,
    );
  }
}

const READS = ['OPTIONS', 'GET', 'PROPFIND', 'REPORT'];
const REDIRECTS = [301, 302, 303, 307, 308];
const MAX_REDIRECTS = 5;
const MAX_RETRIES = 2;
const LONGEST_PAUSE_MS = 600_000;
/** Failures to connect, after which nothing can have been written. */
const UNSENT = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$|CERT|UNABLE_TO_VERIFY/;

export function outcomeUnknown(cause: string): AppError {
  return new AppError('outcome_unknown', `${cause} The change may have been made. Read before you repeat it.`);
}

async function bodyOf(response: Response, maxBytes: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of response.body ?? []) {
    length += chunk.length;
    if (length > maxBytes) throw new BadReply(`is over the limit of ${maxBytes / 2 ** 20} MiB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export function retryAfter({ headers }: HttpReply): number | undefined {
  const text = headers.get('retry-after') ?? '';
  const wait = /^\d+$/.test(text) ? Number(text) * 1000 : Date.parse(text) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(wait, 0);
}

export function serverBusy(waitMs?: number): AppError {
  const when = waitMs ? `in ${Math.ceil(waitMs / 1000)} seconds` : 'later';
  return new AppError('store_error', `The CalDAV server is unavailable or limiting requests. Try again ${when}.`);
}

export class DavConnection {
  readonly root: URL;
  readonly #logins: ServerOptions['logins'];
  readonly #timeoutMs: number;
  readonly #hidesFields: boolean;
  #login?: Login;
  #pausedUntil = 0;

  constructor({ url, logins, timeoutMs = 30_000, hidesFields = false }: ServerOptions) {
    this.root = new URL(url);
    this.#logins = logins;
    this.#timeoutMs = timeoutMs;
    this.#hidesFields = hidesFields;
  }

  /** Resolves an address that the server gave, and throws unless the password may be sent there. */
  resolve(href: string, base: URL): URL {
    const url = URL.canParse(href, base.href) ? new URL(href, base) : undefined;
    if (url && mayReach(this.root, url)) return url;
    throw new OtherOrigin(url);
  }

  /** Throws for a refused login or a busy server, but returns a write's 503. Only reads are retried. */
  async send(request: DavRequest): Promise<HttpReply> {
    this.#login ??= await loginFor(this.root, this.#logins());
    const login = this.#login;
    const deadline = Date.now() + this.#timeoutMs;
    const retries = READS.includes(request.method) ? MAX_RETRIES : 0;
    for (let attempt = 0; ; attempt++) {
      const pause = this.#pausedUntil - Date.now();
      if (pause > (deadline - Date.now()) / 2) throw serverBusy(pause);
      if (pause > 0) await sleep(pause);
      let reply = await this.#exchange(request, login, deadline);
      // A request that gets a 401 was not carried out, so even a write can be sent again.
      if (reply.status === 401 && (await login.takeChallenge(reply.headers)))
        reply = await this.#exchange(request, login, deadline);
      if (reply.status === 401) {
        this.#login = undefined;
        throw loginRefusal(this.root, reply.headers);
      }
      if (reply.status !== 429 && reply.status !== 503) return reply;
      const wait = retryAfter(reply);
      this.#pausedUntil = Date.now() + Math.min(wait ?? 0, LONGEST_PAUSE_MS);
      if (retries === 0 && reply.status === 503) return reply;
      if (wait === undefined || attempt >= retries) throw serverBusy(wait);
    }
  }

  async #exchange(request: DavRequest, login: Login, deadline: number): Promise<HttpReply> {
    const { method, body, maxBytes = RESOURCE_BYTES } = request;
    const isRead = READS.includes(method);
    const signal = AbortSignal.timeout(Math.max(deadline - Date.now(), 0));
    const mayShow = (text: string): boolean => !this.#hidesFields && !login.isRevealedBy(text);
    let url = this.resolve(request.url.href, this.root);
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const headers = {
        ...request.headers,
        Authorization: login.authorization(method, url),
        'User-Agent': `${PRODUCT.name}/${PRODUCT.version}`,
      };
      let location: string | null;
      try {
        const response = await fetch(url, { method, headers, body, signal, redirect: 'manual' });
        const { status } = response;
        location = REDIRECTS.includes(status) ? response.headers.get('location') : null;
        if (status === 303 && !isRead) location = null;
        if (location === null)
          return { status, url, headers: response.headers, body: await bodyOf(response, maxBytes), mayShow };
        await response.body?.cancel();
      } catch (error) {
        throw this.#failure(error, isRead, signal.aborted);
      }
      url = this.resolve(location, url);
    }
    throw new AppError('store_error', `The CalDAV server redirected more than ${MAX_REDIRECTS} times. Check its URL.`);
  }

  #failure(error: unknown, isRead: boolean, timedOut: boolean): AppError {
    if (error instanceof BadReply) return isRead ? error : outcomeUnknown("The CalDAV server's reply was too long.");
    const server = `The CalDAV server at ${this.root.host}`;
    if (timedOut) {
      const cause = `${server} did not finish its reply within ${this.#timeoutMs / 1000} seconds.`;
      return isRead ? new AppError('timeout', `${cause} Check the connection, and try again.`) : outcomeUnknown(cause);
    }
    const cause = error instanceof Error && error.cause;
    const code = cause instanceof Error && 'code' in cause ? String(cause.code) : 'no connection';
    if (!isRead && !UNSENT.test(code)) return outcomeUnknown(`${server} broke off (${code}).`);
    return new AppError(
      'store_error',
      `${server} cannot be reached (${code}). Check the connection and the store's URL.`,
    );
  }
}
