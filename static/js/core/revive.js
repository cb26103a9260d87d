import { download } from "../ui/download.js";
import { notify } from "../ui/notices.js";
import { t } from "./i18n.js";
import { write } from "./web-storage.js";

const DAMAGED_KEY = "svm-playground.damaged";

/**
 * Reads work from the browser's storage. What is damaged is set aside, and handed to the user.
 * @template T
 * @param {string | null} text
 * @param {(json: unknown) => T} parse
 */
export function revive(text, parse) {
  if (text === null) return null;
  try {
    return parse(JSON.parse(text));
  } catch (error) {
    write("localStorage", DAMAGED_KEY, text);
    const cause = error instanceof Error ? error.message : "";
    const run = () => download("svm-playground-damaged.json", new Blob([text]));
    notify(t("The work saved in this browser cannot be opened: {cause}", { cause }), {
      action: { label: t("Download it"), run },
      sticky: true,
    });
    return null;
  }
}
