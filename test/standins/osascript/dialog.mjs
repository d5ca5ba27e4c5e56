// `displayDialog` of the standard additions. A test chooses what the person does; without that there is no desktop.
import { join } from 'node:path';
import { readJson } from './session.mjs';
import { appleError } from './specifiers.mjs';

const OPTIONS = ['withTitle', 'buttons', 'defaultButton', 'cancelButton', 'givingUpAfter'];
const [NOT_UNDERSTOOD, BAD_PARAMETER, NO_USER_INTERACTION, USER_CANCELLED] = [-1708, -50, -1713, -128];

export function currentApplication(session, folder) {
  const person = () => readJson(join(folder, 'person.json'));
  return {
    includeStandardAdditions: false,
    displayDialog(text, options = {}) {
      if (!this.includeStandardAdditions) throw appleError(NOT_UNDERSTOOD);
      const { buttons = ['Cancel', 'OK'], defaultButton, cancelButton, givingUpAfter } = options;
      const isValid =
        typeof text === 'string' &&
        Object.keys(options).every((name) => OPTIONS.includes(name)) &&
        buttons.length <= 3 &&
        [defaultButton, cancelButton].every((name) => name === undefined || buttons.includes(name));
      if (!isValid) throw appleError(BAD_PARAMETER);
      if (!person()) throw appleError(NO_USER_INTERACTION);
      session.record({ dialog: { text, ...options } });
      while (person().does === 'think') session.sleep(10);

      const { does, button, number } = person();
      if (does === 'fail') throw appleError(number);
      if (does === 'crash') process.kill(process.pid, 'SIGKILL');
      if (does === 'nothing' && givingUpAfter) return { buttonReturned: '', gaveUp: true };
      const pressed = { press: button, return: defaultButton, escape: cancelButton }[does];
      // With no such button, the dialog stays open.
      while (!buttons.includes(pressed)) session.sleep(1000);
      if (pressed === cancelButton) throw appleError(USER_CANCELLED);
      return { buttonReturned: pressed, ...(givingUpAfter && { gaveUp: false }) };
    },
  };
}
