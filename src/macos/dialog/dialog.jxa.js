/** Shows one question. The dialog belongs to `osascript` itself, so it needs no Automation, and closes when that ends. */
import { defineScript, errorNumber } from '../jxa/script.js';

const REFUSE = "Don't Allow";
const ALLOW = 'Allow';
const USER_CANCELLED = -128;

export default defineScript({
  /**
   * @param {{ title: string, text: string, seconds: number }} request
   * @returns {'allowed' | 'refused' | 'unanswered'}
   */
  ask({ title, text, seconds }) {
    // The app is not activated, so that keys which the user is typing elsewhere do not answer it.
    const app = Application.currentApplication();
    app.includeStandardAdditions = true;
    try {
      const { gaveUp, buttonReturned } = app.displayDialog(text, {
        withTitle: title,
        buttons: [REFUSE, ALLOW],
        defaultButton: REFUSE,
        cancelButton: REFUSE,
        givingUpAfter: seconds,
      });
      if (gaveUp) return 'unanswered';
      return buttonReturned === ALLOW ? 'allowed' : 'refused';
    } catch (error) {
      if (errorNumber(error) === USER_CANCELLED) return 'refused';
      throw error;
    }
  },
});
