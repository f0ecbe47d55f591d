import { useEffect, useState } from 'react';
import { reportError } from '../state/store.ts';

/** Runs one question at a time. Of those asked meanwhile only the last is kept, so a scrub never queues. */
export class LatestQuery<Answer> {
  private waiting: (() => Promise<Answer>) | undefined;
  private busy = false;

  constructor(private readonly onAnswer: (answer: Answer) => void) {}

  ask(question: () => Promise<Answer>): void {
    this.waiting = question;
    if (!this.busy) void this.drain();
  }

  private async drain(): Promise<void> {
    this.busy = true;
    for (let question = this.waiting; question; question = this.waiting) {
      this.waiting = undefined;
      await question().then(this.onAnswer, reportError);
    }
    this.busy = false;
  }
}

/** The latest answer. It stays until the next arrives, so panels do not flicker. Memoise `question`. */
export function useAnswer<Answer>(question: () => Promise<Answer>): Answer | undefined {
  const [answer, setAnswer] = useState<Answer>();
  const [query] = useState(() => new LatestQuery<Answer>(setAnswer));
  useEffect(() => query.ask(question), [query, question]);
  return answer;
}
