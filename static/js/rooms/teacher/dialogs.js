// The teacher's dialogs.

import { html, nothing } from "../../../vendor/lit-html.js";
import { signal } from "../../../vendor/signals.js";
import { t } from "../../core/i18n.js";
import { classAddress, own } from "../../join/class-address.js";
import { qrImage } from "../../join/qr.js";
import { copyText } from "../../ui/clipboard.js";
import { openDialog } from "../../ui/dialog.js";
import { letterOf, spaced } from "../parts.js";

/** @import { Member, Student } from "../types.js" */
/** @import { Commands } from "./commands.js" */

/** As in app/rooms/requests.py. */
const MOST_CHOICES = 8;

/**
 * It stays open, with what was typed, until `submit` succeeds.
 * @param {{title: string, action: string, fields: () => unknown, submit: (form: FormData) => Promise<unknown>}} form
 */
export function openForm({ title, action, fields, submit }) {
  const waiting = signal(false);
  /** @param {SubmitEvent} event */
  async function send(event) {
    event.preventDefault();
    waiting.value = true;
    if (await submit(new FormData(/** @type {HTMLFormElement} */ (event.target)))) close();
    waiting.value = false;
  }
  const close = openDialog({
    title,
    render: () => html`<form class="stack teacher-form" @submit=${send}>
      ${fields()}
      <div class="row"><button class="button primary" ?disabled=${waiting.value}>${action}</button></div>
    </form>`,
  });
}

/** @param {Commands} commands */
export function askQuestion({ start }) {
  const count = signal(4);
  const choice = (/** @type {unknown} */ _, /** @type {number} */ k) => html`<div class="choice-field">
    <b>${letterOf(k)}</b>
    <input name="choice" maxlength="120" ?required=${k < 2} autocomplete="off" aria-label=${t("Choice {letter}", { letter: letterOf(k) })}>
    <label class="toggle"><input type="radio" name="answer" value=${k}>${t("is right")}</label>
  </div>`;
  openForm({
    title: t("Ask a question"),
    action: t("Ask the class"),
    fields:
      () => html`<label>${t("Your question")}<input name="question" required autofocus maxlength="300" autocomplete="off"></label>
      ${Array.from({ length: count.value }, choice)}
      <div class="choice-field">
        ${count.value < MOST_CHOICES ? html`<button type="button" class="button small" @click=${() => count.value++}>${t("Another choice")}</button>` : nothing}
        <span class="room-gap"></span>
        <label class="toggle"><input type="radio" name="answer" value="none" checked>${t("No right answer")}</label>
      </div>`,
    submit(form) {
      const typed = form
        .getAll("choice")
        .map((text, k) => ({ text: String(text).trim(), isRight: String(k) === form.get("answer") }));
      // A right choice that is blank stays, so that the server says what is missing.
      const given = typed.filter(({ text, isRight }) => text || isRight);
      const answer = given.findIndex(({ isRight }) => isRight);
      return start({
        kind: "poll",
        question: form.get("question"),
        choices: given.map(({ text }) => text),
        answer: answer < 0 ? null : answer,
      });
    },
  });
}

/** @param {Commands} commands */
export function gatherPoints({ start }) {
  openForm({
    title: t("Everyone's points"),
    action: t("Start"),
    fields:
      () => html`<label>${t("Points for each student")}<input name="each" type="number" min="1" max="5" value="3" required></label>
      <label>${t("Boundary")}
        <select name="kernel"><option value="linear">${t("A line")}</option><option value="rbf">${t("A curve (RBF kernel)")}</option></select>
      </label>
      <label>C<input name="C" type="number" min="0.001" max="1000" step="any" value="10" required></label>`,
    submit: (form) =>
      start({
        kind: "points",
        kernel: form.get("kernel"),
        each: Number(form.get("each")),
        C: Number(form.get("C")),
      }),
  });
}

/** @type {(commands: Commands, student: Student) => void} */
export function manageStudent({ tell }, { id, name }) {
  const pass = signal("");
  const readmit = async () => (pass.value = (await tell("POST", `students/${id}/pass`))?.pass_code ?? "");
  const remove = async () => (await tell("DELETE", `students/${id}`)) && close();
  const close = openDialog({
    title: name,
    render: () => html`<div class="stack">
      <p>${t("On a new device, this student joins with the same name and a pass. It works once, even with the door closed.")}</p>
      <div class="row">
        ${pass.value ? html`<output id="pass">${spaced(pass.value)}</output>` : html`<button type="button" class="button" @click=${readmit}>${t("Make a pass")}</button>`}
      </div>
      <p>${t("Removing a student deletes all that they sent. To keep them out, close the door first.")}</p>
      <div class="row"><button type="button" class="button danger" @click=${remove}>${t("Remove from the room")}</button></div>
    </div>`,
  });
}

/** @param {Commands} commands */
export function letSomeoneIn({ tell }) {
  /** @type {(name: string, pass: string) => unknown} */
  const show = (name, pass) =>
    openDialog({
      title: name,
      render: () => html`<div class="stack">
        <p>${t("They join with this name, and give the pass when they are asked for one.")}</p>
        <output id="pass">${spaced(pass)}</output>
      </div>`,
    });
  openForm({
    title: t("Let someone in"),
    action: t("Make a pass"),
    fields: () => html`<p>${t("A pass works once, even if the room is full or the door is shut.")}</p>
      <label>${t("The student's name")}<input name="name" required autofocus maxlength="40" autocomplete="off"></label>`,
    async submit(form) {
      const name = String(form.get("name"));
      const made = await tell("POST", "passes", { name });
      return made && show(name, made.pass_code);
    },
  });
}

/** @param {Member} room */
export async function offerToOtherDevice({ code, token }) {
  const link = new URL(`teach#room=${code}.${token}`, classAddress.peek() ?? own).href;
  const image = signal(/** @type {string | null} */ (null));
  const show = async () => (image.value = await qrImage(link).catch(() => null));
  openDialog({
    title: t("Teach from another device"),
    render: () => html`<div class="stack">
      <p class="callout warn">${t("Whoever has this link controls the room. Keep it off the projector.")}</p>
      ${classAddress.peek() ? nothing : html`<p>${t("This link works only on this computer. Open the projector, and give the address there first.")}</p>`}
      ${image.value ? html`<img class="device-code" src=${image.value} alt=${t("QR code of the link")}>` : nothing}
      <div class="row">
        <button type="button" class="button" @click=${show}>${t("Show its QR code")}</button>
        <button type="button" class="button" @click=${() => copyText(link)}>${t("Copy link")}</button>
      </div>
    </div>`,
  });
}
