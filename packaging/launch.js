// The MCPB bundle's entry point. A host passes every field of the form, filled in or not, and the environment wins
// over settings.env. So only what the user filled in or switched on becomes a setting.
const APPS = ['REMINDERS', 'CALENDAR', 'NOTES', 'MAIL', 'CONTACTS', 'SHORTCUTS'];
const SWITCHES = ['READ_ONLY', 'APPLE_EVENTS_PRIVATE'];

for (const [key, value = ''] of Object.entries(process.env)) {
  if (!key.startsWith('FORM_')) continue;
  // One of them is a password, which children must not inherit under this name.
  delete process.env[key];
  const name = key.slice('FORM_'.length);
  const isBlank = value.trim() === '' || value.startsWith('${user_config.');
  if (isBlank || (SWITCHES.includes(name) && value === 'false')) continue;
  for (const setting of name === 'READ_ONLY' ? APPS.map((app) => `${app}_${name}`) : [name])
    process.env[setting] = value;
}

import(new URL('../dist/index.js', import.meta.url).href);
