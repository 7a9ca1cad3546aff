/** Tells a fault of the whole run from one of single calls, in whatever words the server rejects them. */
import { UserError } from "../../errors";
import { CallError, type ChatRequest } from "../chat";

const FIRST_STREAK = 4;

/** After a streak of rejections, a request that was answered before is sent again. If it fails too, all would. */
export class Rejections {
  /** A request that the server has answered, in this process or in an earlier one. */
  answered?: ChatRequest;
  private streak = 0;
  private bearable = FIRST_STREAK;
  private verdict: Promise<void> = Promise.resolve();

  async watch<T>(request: ChatRequest, ask: (request: ChatRequest) => Promise<T>): Promise<T> {
    await this.verdict;
    try {
      const reply = await ask(request);
      this.streak = 0;
      this.answered ??= request;
      return reply;
    } catch (error) {
      if (error instanceof CallError && error.rejected && ++this.streak === this.bearable)
        this.verdict = this.test(error, ask);
      await this.verdict;
      throw error;
    }
  }

  private async test(last: CallError, ask: (request: ChatRequest) => Promise<unknown>): Promise<void> {
    const fatal = new UserError((spell) => `No call gets through. ${last.advice(spell)}`);
    if (!this.answered) throw fatal;
    await ask(this.answered).catch((error: unknown) => {
      throw error instanceof CallError ? fatal : error;
    });
    this.streak = 0;
    this.bearable *= 2;
  }
}
