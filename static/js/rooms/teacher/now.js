// What the class is doing now, with the button that moves it on.

import { html, nothing } from "../../../vendor/lit-html.js";
import { t } from "../../core/i18n.js";
import { url } from "../../core/server.js";
import { button } from "../../ui/widgets.js";
import { everyonesLine, PHASES } from "../board/everyones-line.js";
import { everyonesPoints } from "../board/everyones-points.js";
import { addressOfStep, pictureFrame, spaced, turnout } from "../parts.js";
import { ballot } from "../votes.js";
import { lessonText, steps } from "./room.js";

/** @import { Activity, TeacherView } from "../types.js" */
/** @import { Commands } from "./commands.js" */

/** What the teacher presses, phase by phase. @param {Activity} activity */
function moves({ kind }) {
  if (kind === "line")
    return [t("Show the lines"), t("Show the margins"), t("Show the widest"), t("Show the SVM")];
  return [kind === "points" ? t("Freeze the points") : t("Reveal")];
}

/**
 * The first button keeps its place at the end, so that a press too many undoes nothing.
 * @type {(commands: Commands, activity: Activity) => unknown}
 */
function phaseButtons({ reveal }, activity) {
  const { item, phase } = activity;
  const labels = moves(activity);
  const back = phase > PHASES.lines ? t("One phase back") : t("Take answers again");
  return html`<button type="button" id="move-on" class="button primary" ?disabled=${phase >= labels.length}
      @click=${() => reveal(item, phase + 1)}>${labels[phase] ?? labels.at(-1)}</button>
    ${phase ? button(back, () => reveal(item, phase - 1)) : nothing}`;
}

/** @type {(activity: Activity, size: number, question: unknown, choices: unknown[]) => unknown} */
const vote = (activity, size, question, choices) =>
  html`<p class="asked">${question}</p>${ballot(choices, activity)}${turnout(activity.count, size)}
    ${activity.phase ? nothing : html`<p class="note">${t("Only you see the bars, until you reveal them.")}</p>`}`;

/** @type {(commands: Commands, room: TeacherView, activity: Activity) => {buttons: unknown, body: unknown}} */
function atStep(commands, { size }, activity) {
  const index = steps.findIndex(({ item }) => item === activity.item);
  const [step, next] = [steps[index], steps[index + 1]];
  const question = step?.question;
  const goOn = () => commands.sendClass({ kind: "step", item: next.item });
  return {
    buttons: [
      question ? phaseButtons(commands, activity) : nothing,
      next ? button(t("Next step"), goOn, { look: !question || activity.phase ? "primary" : "" }) : nothing,
    ],
    body: html`<h2><a href=${addressOfStep(activity.item)} target="_blank">${step ? lessonText(step.title) : activity.item}</a></h2>
      ${question ? vote(activity, size, lessonText(question.text), question.choices.map(lessonText)) : nothing}
      <p>${t("{count} of {size} have finished this step.", { count: activity.done ?? 0, size })}</p>`,
  };
}

/** @type {(commands: Commands, room: TeacherView) => {buttons?: unknown, body: unknown}} */
function content(commands, room) {
  const { activity, stage, size, code } = room;
  if (activity?.kind === "step") return atStep(commands, room, activity);
  if (activity) {
    const poll = () => vote(activity, size, activity.question, activity.choices ?? []);
    const draw =
      activity.kind === "line" ? everyonesLine : activity.kind === "points" ? everyonesPoints : poll;
    return { buttons: phaseButtons(commands, activity), body: draw(activity, size) };
  }
  if (stage.kind === "picture") {
    return {
      body: html`<h2>${stage.live ? t("The class follows your playground.") : t("The class has your picture.")}</h2>${pictureFrame(stage.link ?? "", { locked: true })}`,
    };
  }
  return {
    body: html`<h2>${size ? t("The class works freely.") : t("Nobody has joined yet.")}</h2>
      <p>${t("Open the projector: it shows a QR code, the address and the code {code}.", { code: spaced(code) })}</p>
      <p>${t("Then send the class to a step or start an activity. To send a picture of your own, or lead it live, use the strip in your playground.")}</p>
      <div class="row"><a class="button" href=${url("")} target="_blank" rel="opener">${t("Open my playground")}</a></div>`,
  };
}

/** @type {(commands: Commands, room: TeacherView) => unknown} */
export function now(commands, room) {
  const { buttons, body } = content(commands, room);
  const isFree = room.stage.kind === "free";
  return html`<section class="card now stack" aria-label=${t("Now")}>
    <div class="row">
      ${buttons}
      <span class="room-gap"></span>
      ${button(room.paused ? t("End the pause") : t("Pause the class"), () => commands.change({ paused: !room.paused }), { pressed: room.paused })}
      ${isFree ? nothing : button(t("Set them free"), () => commands.sendClass({ kind: "free" }))}
    </div>
    ${body}
  </section>`;
}
