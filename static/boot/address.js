// What the address asks for that cannot wait for Python: panels, the theme and the chapter.
import { element, jsonIn, listenUntilReady, parsed, root, status } from "./page.js";

const { panels, chapters, misplaced } = jsonIn("names");
const CHAPTER = "chapter=";

const hashParts = () => location.hash.slice(1).replaceAll("&amp;", "&").split("&").filter(Boolean);
const isChapter = (part) => part.startsWith(CHAPTER);
const warn = (textContent) => status.after(element("p", { className: "typo", textContent }));

export const linkNeedsPython = () => !hashParts().every(isChapter);

// Chrome can darken even a page that asks to stay light, and then leaves its pictures' text dark.
function isDarkenedByForce() {
  const probe = root.appendChild(element("i"));
  probe.style.cssText = "color-scheme: only light; color: Canvas";
  const [red] = getComputedStyle(probe).color.match(/\d+/);
  probe.remove();
  return Number(red) < 128; // a reader's own background, such as cream, is not white either
}

// The side panels are pre-rendered into templates, since only ?show= can open them before Python.
function unfold(panel) {
  for (const folded of document.querySelectorAll(`#${panel} template`)) {
    folded.replaceWith(folded.content);
  }
}

export function applyOptions() {
  const query = new URLSearchParams(location.search.replaceAll("&amp;", "&").toLowerCase());
  if (query.has("theme")) root.dataset.theme = query.get("theme");
  if (isDarkenedByForce()) root.dataset.theme = "dark";
  const asked = (query.get("show") ?? root.dataset.show ?? "").split(/[\s,]+/).filter(Boolean);
  const shown = asked.filter((name) => panels.includes(name));
  const unknown = asked.find((name) => !panels.includes(name));
  if (unknown) warn(`No panel is called “${unknown.slice(0, 40)}”. Use ${panels.join(", ")}.`);
  if (misplaced.some((key) => query.has(key))) {
    warn("In a link, numbers go after # and not after ?.");
  }
  if (shown.length && hashParts().some((part) => part.startsWith("step="))) shown.unshift("walk");
  if (shown.length) root.dataset.show = [...new Set(shown)].join(" ");
  parsed.then(() => shown.forEach(unfold));
}

function showChapter(part) {
  const name = part?.slice(CHAPTER.length);
  root.dataset.chapter = chapters.includes(name) ? name : chapters[0];
}

function followChapterLink(event) {
  const link = event.target.closest(`a[href^="#${CHAPTER}"]`);
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault(); // it would drop the other keys, and in srcdoc load the parent's page
  const part = link.getAttribute("href").slice(1);
  showChapter(part);
  const hash = [part, ...hashParts().filter((other) => !isChapter(other))].join("&");
  try {
    history.pushState(null, "", `${location.href.split("#")[0]}#${hash}`);
  } catch {
    // Some frames refuse. The chapter opens all the same.
  }
}

export function followChapters() {
  const showLinkedChapter = () => showChapter(hashParts().findLast(isChapter));
  showLinkedChapter();
  listenUntilReady("hashchange", showLinkedChapter);
  listenUntilReady("click", followChapterLink);
}
