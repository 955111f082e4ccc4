// A network in which the test decides when each request arrives, and whether its reply does.
import { type PadState, Refusal } from "../../src/backend";
import type { PadBackend } from "../../src/features/pad/sync/writer";

const UNREACHABLE = new Refusal(0, { code: "app.unreachable", params: {} });

interface Request {
  arrive(): Promise<PadState>;
  answer(reply: Promise<PadState>): void;
  reply?: Promise<PadState>;
}

export class Network {
  isDown = false;
  /** A page is waiting for these requests. */
  readonly open: Request[] = [];
  /** A page has given up on these requests, which may arrive all the same. */
  readonly late: Request[] = [];

  /** The server, as a page reaches it through this network. */
  readonly backend: PadBackend;

  /** Called as a change of the set-up is sent. It gives a check to make when that arrives. */
  expectChange?: () => ((before: PadState, after: PadState) => void) | undefined;
  /** These are the faults that those checks found. */
  readonly faults: unknown[] = [];

  constructor(server: PadBackend) {
    const carry = (arrive: Request["arrive"]) =>
      this.isDown
        ? Promise.reject(UNREACHABLE)
        : new Promise<PadState>((answer) => this.open.push({ arrive, answer }));
    this.backend = {
      readPad: (request) => carry(() => server.readPad(request)),
      writeRow: (request) => carry(() => server.writeRow(request)),
      undoRow: (request) => carry(() => server.undoRow(request)),
      changePad: (request) => {
        const check = this.expectChange?.();
        return carry(async () => {
          const before = await server.readPad({ pad_id: request.pad_id });
          const after = await server.changePad(request);
          try {
            check?.(before, after);
          } catch (fault) {
            this.faults.push(fault);
          }
          return after;
        });
      },
    };
  }

  /** Delivers the oldest request to the server or, if that is done, its reply to the page. */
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
