// The page's half of judging: it sees a trial through, over as many workers as the solution uses up.

import type { Attempt, Outcome } from "../solutions/solution.ts";
import type { News } from "./news.ts";
import { Stopped, type Thread } from "./thread.ts";
import type { Judgement } from "./trial.ts";

/** A solution's loops stop at its time limit. If it is stuck elsewhere, its worker is ended this many seconds later. */
const GRACE = 1;

export async function judge(thread: Thread, attempt: Attempt, onProgress: (text: string) => void): Promise<Judgement> {
  const outcomes: Outcome[] = [];
  for (;;) {
    let watchdog: ReturnType<typeof setTimeout> | undefined;
    let isLate = false;
    const giveUp = (seconds: number): void => {
      isLate = true;
      outcomes.push({ ending: "time limit", status: 0, output: "", errors: "", seconds });
      thread.stop();
    };
    const onNews = (news: News): void => {
      if (news.kind === "progress") {
        onProgress(news.text);
      } else if (news.kind === "solution started") {
        watchdog = setTimeout(giveUp, (news.seconds + GRACE) * 1000, news.seconds);
      } else if (news.kind === "solution ended") {
        clearTimeout(watchdog);
        outcomes.push(news.outcome);
      }
    };
    try {
      return await thread.call("judge", [attempt, document.baseURI, outcomes], onNews);
    } catch (error) {
      if (!(error instanceof Stopped && isLate)) throw error;
    } finally {
      clearTimeout(watchdog);
    }
  }
}
