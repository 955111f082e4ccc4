// A network in which the test decides when each request arrives, and whether its reply does.
import { Refusal } from "../../src/api/http";
import type { PadState } from "../../src/pad/types";
import type { Ask } from "../../src/pad/writer";

const UNREACHABLE = new Refusal(0, { code: "app.unreachable", params: {} });

export function direct(url: string, token?: string): Ask {
  return async (method, path, body) => {
    const headers = { "Content-Type": "application/json", Authorization: `Bearer ${token}` };
    const reply = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
    const data = await reply.json();
    if (!reply.ok) throw new Refusal(reply.status, data);
    return data;
  };
}

interface Request {
  arrive(): Promise<PadState>;
  answer(reply: Promise<PadState>): void;
  reply?: Promise<PadState>;
}

export class Network {
  isDown = false;
  /** Those that a page is waiting for. */
  readonly open: Request[] = [];
  /** Those that a page has given up on, and that may arrive all the same. */
  readonly late: Request[] = [];

  constructor(private readonly server: Ask) {}

  readonly ask: Ask = (...asked) =>
    this.isDown
      ? Promise.reject(UNREACHABLE)
      : new Promise((answer) => this.open.push({ arrive: () => this.server(...asked), answer }));

  /** The oldest request reaches the server or, if it has, its reply reaches the page. */
  async advance(): Promise<void> {
    const [request] = this.open;
    if (request?.reply) this.open.shift()?.answer(request.reply);
    else if (request) await arrive(request);
  }

  lose(): void {
    const request = this.open.shift();
    if (request && !request.reply) this.late.push(request);
    request?.answer(Promise.reject(UNREACHABLE));
  }

  /** The page is gone, and hears nothing more. */
  abandon(): void {
    this.late.push(...this.open.splice(0).filter(({ reply }) => !reply));
  }

  async deliverLate(): Promise<void> {
    const request = this.late.pop();
    if (request) await arrive(request);
  }
}

async function arrive(request: Request): Promise<void> {
  request.reply = request.arrive();
  await request.reply.catch(() => {});
}
