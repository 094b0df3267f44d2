// This device's settings. They stand on <html>, where the styles read them, and in cookies.

import { request } from "../net/api.js";
import { pages } from "../net/routes.js";
import { findAll } from "./page.js";

const KEPT_SECONDS = 400 * 24 * 60 * 60;

export const settings = document.documentElement.dataset;

/** @type {(name: string, value: string) => Promise<void>} */
export async function changeSetting(name, value) {
  settings[name] = value;
  showSettings();
  if (self !== top) return; // An embedded table sets no cookie.
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `${name}=${value};path=/;max-age=${KEPT_SECONDS};samesite=lax`;
  // Safari keeps that for only a week, so the server sets it too.
  await request(pages.setting(name, value), {});
  // If the player chose again meanwhile, the answer has put the older choice back in the cookie.
  if (settings[name] !== value) changeSetting(name, settings[name] ?? value);
}

export function showSettings() {
  for (const field of /** @type {HTMLInputElement[]} */ (findAll(".settings [name]"))) {
    const { name, type } = field;
    if (type === "select-one") field.value = settings[name] ?? "";
    else field.checked = field.value === settings[name]; // A checkbox's value is "on".
    field.onchange = () => changeSetting(name, field.checked === false ? "off" : field.value);
  }
}

showSettings();
