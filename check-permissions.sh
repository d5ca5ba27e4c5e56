#!/bin/sh
# Says whether Reminders and Calendar can be reached from here, and what to do if not. It never prompts.
exec node "$(dirname "$(readlink -f "$0")")/dist/index.js" doctor "$@"
