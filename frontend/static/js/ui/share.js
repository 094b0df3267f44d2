// After Copy or Share. On plain HTTP the browser offers neither, so the text is shown to copy.

import { request } from "../net/api.js";
import { gettext } from "../words.js";

const CONFIRMATION_MS = 2000;
const CANCELLED = "AbortError";

/**
 * @param {HTMLElement} button
 * @param {string} outcome Of handing over its text: "copied", "shared" or the name of an error.
 */
export async function finishSharing(button, outcome) {
  const { copy, share, link, post } = button.dataset;
  if (link) {
    const answer = await request(link, post === undefined ? undefined : {});
    const isChallenge = answer.url && post !== undefined;
    const words = isChallenge && gettext("Can you beat my game? %(url)s", { url: answer.url });
    // WebKit has forgotten the click by now and refuses, so the dialog has a button for it too.
    if (words && matchMedia("(pointer: coarse)").matches && (await openSheet(words))) return;
    showToCopy(button.textContent ?? "", answer.url, answer.message, words || answer.url);
  } else if (outcome === "copied") confirmCopied(button);
  else if (outcome !== "shared" && outcome !== CANCELLED) {
    showToCopy(gettext("Copy this"), copy ?? share, gettext("Select the text and copy it."));
  }
}

/** @type {(text: string) => Promise<boolean>} Whether the share sheet could open. */
async function openSheet(text) {
  try {
    await navigator.share({ text });
    return true;
  } catch (error) {
    return error instanceof DOMException && error.name === CANCELLED;
  }
}

/** @param {HTMLElement} button */
function confirmCopied(button) {
  button.dataset.label ??= button.textContent ?? "";
  button.setAttribute("aria-live", "polite");
  button.textContent = gettext("Copied");
  setTimeout(() => {
    button.textContent = button.dataset.label ?? "";
  }, CONFIRMATION_MS);
}

/**
 * @param {string} title
 * @param {string | undefined} text
 * @param {string} note
 * @param {string} [toShare] What a Share button sends, where the browser has a share sheet.
 */
function showToCopy(title, text, note = gettext("Send this link to a friend."), toShare = "") {
  const dialog = document.createElement("dialog");
  dialog.setAttribute("aria-label", title);
  dialog.innerHTML = `<h2></h2><p></p><textarea dir="auto" readonly rows="4"></textarea>
    <form method="dialog" class="actions"><button class="button"></button>
    <button class="button primary" type="button"></button></form>`;
  const [heading, paragraph] = dialog.children;
  const field = /** @type {HTMLTextAreaElement} */ (dialog.children[2]);
  const [close, copy] = dialog.querySelectorAll("button");
  close.textContent = gettext("Close");
  copy.textContent = gettext("Copy");
  field.setAttribute("aria-label", gettext("Text to copy"));
  heading.textContent = title;
  paragraph.textContent = note;
  field.value = text ?? "";
  field.rows = Math.max(field.rows, field.value.split("\n").length + 1);
  field.hidden = copy.hidden = !text;
  copy.onclick = () => {
    field.select();
    // The one way to copy that also works on plain HTTP.
    if (document.execCommand("copy")) confirmCopied(copy);
  };
  if (toShare && "share" in navigator) {
    const share = Object.assign(document.createElement("button"), { type: "button" });
    share.className = copy.className;
    share.textContent = gettext("Share");
    share.onclick = async () => {
      if (!(await openSheet(toShare)))
        paragraph.textContent = gettext("Select the text and copy it.");
    };
    copy.classList.remove("primary");
    copy.after(share);
  }
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  field.select();
}
