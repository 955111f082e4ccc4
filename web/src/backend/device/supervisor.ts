// Keeps one worker going: it is started when first wanted, and again whenever it dies or hangs.
import { type Remote, wrap } from "comlink";
import { siteUrl } from "../../site";
import type { WorkerApi } from "./worker";

/** The build gives the worker's path. */
declare const WORKER_SCRIPT: string;

export type Api = Remote<WorkerApi>;

const MOST_DEATHS = 3;
const HEALTHY_MS = 60_000; // after which earlier deaths no longer count
const HUNG_MS = 60_000;

/** It has died too often to be started again. */
export class GivenUp extends Error {}
class Died extends Error {}

export interface Role {
  /** Fetches what it needs. Failing that is no fault of the worker's. */
  prepare(): Promise<(api: Api) => Promise<void>>;
  onDeath(hadStarted: boolean): void;
}

export class Supervisor {
  private running: Promise<Running> | undefined;
  private deaths: number[] = [];

  constructor(private readonly role: Role) {}

  get hasGivenUp(): boolean {
    return this.deaths.length >= MOST_DEATHS;
  }

  /** `work` is done again if the worker dies under it. Without a `timeout`, it may last for ever. */
  async run<T>(work: (api: Api) => Promise<T>, timeout: number | null = HUNG_MS): Promise<T> {
    while (!this.hasGivenUp) {
      this.running ??= this.start();
      try {
        return await (await this.running).run(work, timeout);
      } catch (error) {
        if (!(error instanceof Died)) throw error;
      }
    }
    throw new GivenUp();
  }

  private async start(): Promise<Running> {
    const begin = await this.role.prepare().catch((error) => {
      this.running = undefined;
      throw error;
    });
    let hadStarted = false;
    const running = new Running(() => {
      const now = performance.now();
      this.running = undefined;
      this.deaths = [...this.deaths.filter((at) => !hadStarted || now - at < HEALTHY_MS), now];
      this.role.onDeath(hadStarted);
    });
    await running.run(begin, HUNG_MS).catch((error) => {
      console.warn(error);
      running.die();
      throw new Died();
    });
    hadStarted = true;
    return running;
  }
}

class Running {
  private readonly worker = new Worker(siteUrl(WORKER_SCRIPT), { type: "module" });
  private readonly api = wrap<WorkerApi>(this.worker);
  private readonly waiting = new Set<(error: Died) => void>();
  private isDead = false;

  constructor(private readonly onDeath: () => void) {
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.die();
    };
    if (!navigator.locks) return; // over plain HTTP
    const lock = `barbu worker ${Math.random()}`;
    this.api
      .hold(lock)
      .then(() => navigator.locks.request(lock, this.die))
      .catch(() => {}); // where storage is blocked
  }

  run<T>(work: (api: Api) => Promise<T>, timeout: number | null): Promise<T> {
    if (this.isDead) return Promise.reject(new Died());
    return new Promise((resolve, reject) => {
      const timer = timeout === null ? undefined : setTimeout(this.die, timeout);
      const settle = () => {
        clearTimeout(timer);
        this.waiting.delete(fail);
      };
      const fail = (error: unknown) => {
        settle();
        reject(error);
      };
      this.waiting.add(fail);
      work(this.api).then(resolve, fail).then(settle);
    });
  }

  readonly die = (): void => {
    if (this.isDead) return;
    this.isDead = true;
    this.worker.terminate();
    this.onDeath();
    for (const fail of this.waiting) fail(new Died());
  };
}
