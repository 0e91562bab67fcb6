// Sees a judging through, over as many workers as the solution uses up.

import type { Attempt } from "../solutions/solution.ts";
import type { News } from "./news.ts";
import { Stopped, type Thread } from "./thread.ts";
import type { PracticeVerdict, SolutionRun } from "./types.ts";

/** How long after its time limit a solution's worker is ended, in seconds. Python first stops itself. */
const GRACE = { javascript: 0.05, python: 1 };

export async function judge(
  thread: Thread,
  attempt: Attempt,
  onProgress: (text: string) => void,
): Promise<PracticeVerdict> {
  const outcomes: SolutionRun[] = [];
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
        watchdog = setTimeout(giveUp, (news.seconds + GRACE[attempt.language]) * 1000, news.seconds);
      } else {
        clearTimeout(watchdog);
        outcomes.push(news.outcome);
      }
    };
    try {
      const verdict = await thread.call("judge", [attempt, document.baseURI, outcomes], onNews);
      // A JavaScript solution may have changed anything in its worker. Python is too slow to load again.
      if (!verdict || attempt.language === "javascript") thread.reset();
      if (verdict) return verdict;
    } catch (error) {
      if (!(error instanceof Stopped && isLate)) throw error;
    } finally {
      clearTimeout(watchdog);
    }
  }
}
