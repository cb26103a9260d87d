import { t } from "../../core/i18n.js";

export const whatTheTeacherSees = () =>
  t(
    "Your teacher sees your name, the lesson steps that you open and finish, the answers, lines and points that you give to the class, and the homework that you hand in, with your number. Your own playground stays in your browser. The projector shows your name only if the teacher turns names on.",
  );
