// The answer, the verdict, the findings and the repairs, in words.

/** @import { Answers, Known, Solution } from "./types.js" */

import { card, libraryWords, placeButton, primaryButton } from "./cards.js";
import { make, one } from "./dom.js";
import { faultCards, questionCards } from "./faults.js";
import { rulesInForce } from "./fields.js";
import { helpFor } from "./help.js";
import { movesOf } from "./walk.js";
import { edit, work } from "./work.js";
import { capital, counted, notify, say } from "./words.js";

/** @typedef {[tone: string, headline: string, detail: string]} Summary */

const MOST_FINDINGS = 50;
/** Breaking a longer route into lines would hold up the page. */
const MOST_WRAPPED = 300;

/** @type {Record<string, Summary>} */
const VERDICTS = {
  ok: ["good", "Sound", "No play can lose it"],
  "soft-lock": ["error", "Soft-lock", "It can be won, or lost for good"],
  unsolvable: ["error", "Unsolvable", "No play can win it"],
};

/** @type {(code: string) => string} */
const titleOf = (code) => say(capital(code.replaceAll("-", " ").replace("soft lock", "soft-lock")));

/** @type {(solution: Solution) => Summary} */
function summaryOf({ status, steps, breaks, answer, unknown }) {
  if (unknown) return ["warning", "Unknown", `It reached its ${unknown.limit} limit`];
  if (answer !== undefined) return ["", String(answer), "The puzzle's answer"];
  if (status === "unsolvable") return ["error", "No route", "Proved impossible"];
  const detail = breaks === undefined ? "Shortest route" : `With ${counted(breaks ?? 0, "break")}`;
  return ["", counted(steps ?? 0, "step"), detail];
}

/** @type {(selector: string, summary?: Summary) => void} */
function summarise(selector, [tone, headline, detail] = ["pending", "Searching…", ""]) {
  one(selector).className = tone;
  one(selector).replaceChildren(make("b", {}, say(headline)), make("span", {}, capital(say(detail))));
}

/** @param {import("./types.js").Play} loss */
async function walkInto(loss) {
  await edit({ moves: movesOf(loss) });
  // The walk may have been there already.
  one("#modes [value=walk]").click();
  one("#board").focus();
}

/** @param {import("./types.js").Fault} notice Its help follows its message, if it has any. */
function noticeCard(notice) {
  const [message, help] = notice.message.split(/; (?=[^;"]*--)/);
  const own = helpFor({ message, help });
  return card("note", say("While reading"), placeButton(notice), libraryWords(message), own ? libraryWords(own) : null);
}

/** @param {Known} known */
function findingCards({ review }) {
  // The findings of a soft-lock are in the order of their routes.
  const losses = [...(review?.traps ?? [review?.soft_lock ?? review?.best_soft_lock])];
  const findings = review?.findings.slice(0, MOST_FINDINGS).map(({ code, severity, message }, index) => {
    const [line, column] = review.places[index] ?? [];
    const loss = code === "soft-lock" && losses.shift();
    const walk = loss && make("p", {}, primaryButton("Walk into it", () => walkInto(loss)));
    const place = line ? placeButton({ message, line, column }) : null;
    return card(severity, titleOf(code), place, libraryWords(message), walk || null);
  });
  const more = (review?.findings.length ?? 0) - MOST_FINDINGS;
  const notices = review?.notices?.slice(0, MOST_FINDINGS) ?? [];
  const remarks = [
    more > 0 && `And ${more} more`,
    findings?.length === 0 && review?.verdict && !review.limit && "Nothing is wrong with this level",
    review?.limit && "Part of the check was cut short by a limit",
  ];
  return [
    ...(findings ?? []),
    ...notices.map(noticeCard),
    ...remarks.flatMap((remark) => (remark ? make("li", { className: "hint" }, say(remark)) : [])),
  ];
}

/** @param {Answers["repairs"] | undefined} repairs */
function repairCards(repairs) {
  if (!repairs?.fixes.length) {
    const none = repairs?.limit ? `It reached its ${repairs.limit} limit` : "None was found";
    return [make("li", { className: "hint" }, say(repairs ? none : "Searching…"))];
  }
  return repairs.fixes.map(({ message, edits }, index) => {
    const text = repairs.texts[index];
    const apply = () => {
      edit({ text: text ?? "" });
      notify("The repair is made. Undo takes it back.");
      one("#results").focus({ preventScroll: true });
    };
    const action = text
      ? primaryButton("Apply", apply)
      : make("span", { className: "place" }, say("Make it in your editor"));
    const title = [...new Set(edits.map(({ action }) => titleOf(action)))].join(", ");
    return card("good", title, action, libraryWords(message));
  });
}

/** @param {Known} known */
function facts({ solve, review }) {
  /** @type {(steps: number | null | undefined) => string | undefined} */
  const length = (steps) => (steps ? say(counted(steps, "step")) : undefined);
  const pairs = [
    ["Required keys", review?.required_keys?.join(", ")],
    ["Order of keys", review?.key_order.map((stage) => stage.join(", ")).join(" → ")],
    ["Lower bound", length(solve?.unknown?.lower_bound)],
    ["Best route so far", length(solve?.unknown?.best_steps)],
    ["Shortest loss", review?.soft_lock?.moves ?? review?.soft_lock?.rooms?.join(" → ")],
    ["Shortest route", solve?.moves ?? solve?.rooms?.join(" → ")],
  ];
  return pairs.flatMap(([term, value]) =>
    term && value ? [make("dt", {}, say(term)), make("dd", { className: value.length > MOST_WRAPPED ? "long" : "" }, value)] : [],
  );
}

/** @type {(known: Known) => boolean} */
export const needsRepair = ({ review, fault }) =>
  !fault && (review?.verdict === "soft-lock" || review?.verdict === "unsolvable");

/** @param {Known} known */
export function showRepairs(known) {
  one("#repairs").hidden = !needsRepair(known);
  one("#repairs ul").replaceChildren(...repairCards(known.repairs));
}

/** @param {Known} known */
export function showResults(known) {
  const { solve, review, fault } = known;
  /** @type {Summary} */
  const unknown = ["warning", "Unknown", `It reached its ${review?.limit} limit`];
  const questions = fault?.option === "legend" ? questionCards(work().options.legend) : [];
  if (questions.length > 0) summarise("#answer", ["warning", counted(questions.length, "question"), "Answer them for a verdict"]);
  else summarise("#answer", fault ? ["error", "Error", fault.message] : solve && summaryOf(solve));
  const { legend, puzzle } = work().options;
  const rules = [...rulesInForce(), ...(legend?.trim() && !puzzle ? [say("With a legend")] : [])];
  if (solve && !fault) one("#answer span").append(...rules.map((rule) => ` · ${rule}`));
  summarise("#verdict", review && (VERDICTS[review.verdict] ?? unknown));
  one("#verdict").hidden = Boolean(fault || (review && !review.verdict));
  one("#findings ul").replaceChildren(...(questions.length > 0 ? questions : fault ? faultCards(fault) : findingCards(known)));
  one("#traps").hidden = review?.verdict !== "soft-lock" && !one("#all-traps", HTMLInputElement).checked;
  one("#facts dl").replaceChildren(...(fault ? [] : facts(known)));
  one("#facts").hidden = !one("#facts dl").hasChildNodes();
  showRepairs(known);
}
