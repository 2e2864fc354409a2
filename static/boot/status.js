// The status line: progress, why the results are stale, stalls and failures.
import { linkNeedsPython } from "./address.js";
import { acceptEdits, hasEdits, refuseEdits } from "./edits.js";
import { LoadError } from "./errors.js";
import { element, isReady, parsed, root, status } from "./page.js";

const TICK_MS = 400;
const QUICK_MS = 1000; // a download that is over by then needs no percentage
const percent = element("span");
percent.setAttribute("aria-hidden", "true");

let failure = null; // { cause, isFinal, lostEdits }
let quietFor = 0;
let said = "";

function unapplied(edits) {
  return [linkNeedsPython() && "the link", edits && "your edits"].filter(Boolean).join(" and ");
}

function loadingMessage() {
  const waiting = unapplied(hasEdits());
  return waiting
    ? `The results are out of date until Python loads and applies ${waiting}. `
    : "Loading Python, for live edits ";
}

function failureMessage({ cause, lostEdits }) {
  const lost = unapplied(lostEdits).replace(/^./, (first) => first.toUpperCase());
  const sentences = [
    cause,
    lost && `${lost} ${lostEdits ? "were" : "was"} not applied.`,
    "built" in root.dataset && "The numbers shown are the page’s starting ones, and are read-only.",
  ];
  return sentences.filter(Boolean).join(" ");
}

export function showStatus() {
  if (isReady()) return;
  const state = failure ? "failed" : "loading";
  if (root.dataset.state !== state) root.dataset.state = state;
  root.toggleAttribute("data-stale", linkNeedsPython() || hasEdits());
  const message = failure ? failureMessage(failure) : loadingMessage();
  // A screen reader speaks every change.
  if (message !== said) status.replaceChildren(message, failure ? "" : percent);
  said = message;
}

function stop(cause, isFinal) {
  if (failure?.isFinal || isReady()) return;
  failure = { cause, isFinal, lostEdits: failure?.lostEdits || hasEdits() };
  refuseEdits();
  parsed.then(() => failure && refuseEdits()); // the controls may not all be here yet
  showStatus();
}

export function fail(error) {
  console.error(error);
  const unexpected = `Python could not start (${String(error).trim().split("\n").at(-1)}).`;
  const hint = "This browser may be too old, or this site’s policy may block it.";
  stop(error instanceof LoadError ? error.message : `${unexpected} ${hint}`, true);
}

// Every change costs a layout, on the thread that is starting Python.
function showPercent(fraction) {
  if (performance.now() < QUICK_MS) return;
  const text = `${Math.min(95, 5 * Math.floor(20 * fraction))}%`;
  if (percent.textContent !== text) percent.textContent = text;
}

// Any sign of life ends a stall.
export function progress(fraction) {
  if (failure?.isFinal) return;
  quietFor = 0;
  if (fraction !== undefined) showPercent(fraction);
  if (!failure) return;
  failure = null;
  acceptEdits();
  showStatus();
}

// Only silence counts as a stall, so a slow line is never a failure. Counting ticks, and not
// time, forgives a busy or sleeping computer.
export function watchForStalls(patienceMs) {
  const timer = setInterval(() => {
    quietFor += TICK_MS;
    if (failure?.isFinal || isReady()) clearInterval(timer);
    else if (!failure && quietFor >= patienceMs) {
      stop("Loading Python has stalled. Check your connection, or reload.", false);
    }
  }, TICK_MS);
}
