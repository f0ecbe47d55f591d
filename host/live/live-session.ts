import { quoted } from '../../core/trace/bad-line.ts';
import type { TraceReading } from '../../core/trace/reading.ts';
import type { Sample } from '../../core/trace/sample.ts';
import { TraceParser } from '../../core/trace/sources/parser.ts';
import { LineSplitter } from '../trace/line-splitter.ts';
import type { LiveRecorder } from './live-recorder.ts';
import type { Sender, SenderHandler } from './live-server.ts';
import { SenderClock } from './sender-clock.ts';

const FLUSH_MS = 250;

/** Feeds any number of senders into one recorder, one task at a time. A sender waits while its bytes do. */
export class LiveSession {
  /** Resolves when it has stopped, and all that it had taken in is with the recorder. */
  readonly stopped: Promise<void>;
  /** What stopped it, if it was not meant to. */
  failure: unknown;
  private queue = Promise.resolve();
  private senders = 0;
  private readonly clocks = new Set<SenderClock>();
  private isStopping = false;
  private isFlushWaiting = false;
  private readonly timer = setInterval(() => this.flush(), FLUSH_MS);
  private resolveStopped = (): void => undefined;

  constructor(
    private readonly reading: TraceReading,
    private readonly recorder: LiveRecorder,
    /** Whether it goes on when the last sender has left. */
    private readonly stays: boolean,
  ) {
    this.stopped = new Promise((resolve) => (this.resolveStopped = resolve));
  }

  accept(sender: Sender): SenderHandler {
    const samples: Sample[] = [];
    const [splitter, parser] = [
      new LineSplitter(),
      new TraceParser(this.reading, (sample) => samples.push(sample)),
    ];
    const clock = new SenderClock(this.reading, this.recorder, this.senders++ > 0);
    this.clocks.add(clock);
    let pending = 0;
    const record = async (lines: string[]): Promise<void> => {
      try {
        for (const text of lines) parser.take(text);
        parser.flush();
      } finally {
        // The lines before a bad one are good.
        await clock.add(samples.splice(0));
      }
    };
    return {
      onBytes: (bytes) => {
        if (pending++ === 0) sender.pause();
        this.enqueue(async () => {
          await record(splitter.push(bytes));
          // Timers get their turn first, or a fast sender would hold off the flush.
          if (--pending === 0) setImmediate(() => pending === 0 && sender.resume());
        });
      },
      onEnd: (fault) => {
        const isLast = --this.senders === 0;
        this.enqueue(async () => {
          const lines = splitter.end();
          const rest = lines.pop()?.trim() ?? '';
          await record(lines);
          const { line } = parser;
          const warn = (title: string, text: string): void => this.reading.note('warning', title, text, line);
          if (rest === '' || parser.isWhole(rest)) await record([rest]);
          else warn('A connection ended within a line', `it is left out: ${quoted(rest)}`);
          if (fault) warn('A connection was cut', fault);
          await clock.followJump();
          this.clocks.delete(clock);
          parser.end();
          if (isLast && this.senders === 0 && !this.stays && this.reading.lines > 0) this.stop();
        });
      },
    };
  }

  stop(): void {
    this.enqueue(async () => {
      for (const clock of this.clocks) await clock.followJump();
    });
    this.isStopping = true;
    clearInterval(this.timer);
    void this.queue.then(this.resolveStopped);
  }

  /** Flushes that piled up behind a slow task would look like silence. */
  private flush(): void {
    if (this.isFlushWaiting) return;
    this.isFlushWaiting = true;
    this.enqueue(async () => {
      await this.recorder.flush();
      this.isFlushWaiting = false;
    });
  }

  private enqueue(task: () => Promise<void>): void {
    if (this.isStopping) return;
    this.queue = this.queue
      .then(() => (this.failure ? undefined : task()))
      .catch((error: unknown) => {
        this.failure = error;
        this.stop();
      });
  }
}
