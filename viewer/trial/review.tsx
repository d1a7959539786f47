import type { ComponentChildren } from "preact";
import { useContext, useRef, useState } from "preact/hooks";
import { messageOf } from "../../src/core/errors.ts";
import type { Verdict } from "../../src/core/verdict.ts";
import type { Mark } from "../../src/evidence/marks.ts";
import { TRY_TAG } from "../../src/evidence/tries.ts";
import { Badge, Notice } from "../parts/frames.tsx";
import { line } from "../parts/text.tsx";
import { isSingleFile, Revision, saveMark } from "../source.ts";
import type { Telling } from "./telling.ts";

const WORDS = { right: "marked right", wrong: "marked wrong", pass: "ruled passed", fail: "ruled failed", none: "" };

/** A reader's mark on one verdict. The comment is kept in the tab's storage until it is saved. */
export function useReview({ run, row, marks }: Telling, { check, outcome }: Verdict) {
  const { advance } = useContext(Revision);
  const key = JSON.stringify([run, row.id, row.sha256, check]);
  const [draft, setDraft] = useState(() => (isSingleFile() ? null : sessionStorage.getItem(key)));
  const [problem, setProblem] = useState<string>();
  const saved = marks.find((mark) => mark.check === check);

  function write(text: string | null): void {
    if (text === null) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, text);
    setDraft(text);
  }
  async function save(mark: Mark["mark"]): Promise<boolean> {
    try {
      const comment = (draft ?? saved?.comment ?? "").trim();
      await saveMark(run, { trial: row.id, check, outcome, sha256: row.sha256, mark, comment });
      setProblem(undefined);
      write(null);
      advance();
      return true;
    } catch (error) {
      setProblem(messageOf(error));
      return false;
    }
  }
  const comment = (
    <>
      <textarea
        aria-label="Comment"
        placeholder="Comment"
        maxLength={4000}
        value={draft ?? saved?.comment ?? ""}
        onInput={({ currentTarget }) => write(currentTarget.value)}
      />
      {problem && <Notice tone="bad">Not saved: {line(problem)}</Notice>}
    </>
  );
  const shown = saved && (
    <p class="marked">
      <Badge tone={saved.mark === "right" || saved.mark === "pass" ? "good" : "bad"}>{WORDS[saved.mark]}</Badge>{" "}
      {line(saved.comment, 4000)}
    </p>
  );
  return { isDrafted: draft !== null, save, comment, shown };
}

export function Review({
  telling,
  verdict,
  children,
}: {
  telling: Telling;
  verdict: Verdict;
  children: ComponentChildren;
}) {
  const { isDrafted, save, comment, shown } = useReview(telling, verdict);
  const [isEditing, setEditing] = useState(isDrafted);
  const opener = useRef<HTMLButtonElement>(null);

  async function choose(mark: Mark["mark"]): Promise<void> {
    if (!(await save(mark))) return;
    setEditing(false);
    opener.current?.focus();
  }
  const button = (mark: Mark["mark"], words: string) => (
    <button type="button" onClick={() => choose(mark)}>
      {words}
    </button>
  );
  const isOpen = verdict.outcome === "undecided";
  return (
    <>
      <p class="row">
        {children}
        {!isSingleFile() && telling.isTheTrial && !telling.row.tags?.[TRY_TAG] && (
          <button
            ref={opener}
            type="button"
            class="quiet"
            aria-expanded={isEditing}
            aria-label={`Review ${line(verdict.check)}`}
            onClick={() => setEditing(!isEditing)}
          >
            Review
          </button>
        )}
      </p>
      {shown}
      {isEditing && (
        <div class="review">
          {comment}
          <p class="row">
            {isOpen ? button("pass", "It passes") : button("right", "Mark right")}
            {isOpen ? button("fail", "It fails") : button("wrong", "Mark wrong")}
            {shown && button("none", "Remove mark")}
          </p>
        </div>
      )}
    </>
  );
}
