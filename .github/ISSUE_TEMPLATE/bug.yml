name: Bug report
description: Something failed, or gave a wrong answer
labels: [bug]
body:
  - type: textarea
    id: what
    attributes:
      label: What happened
      description: What you asked for, what you expected, and the answer or error that you got. Leave out anything private.
    validations:
      required: true
  - type: input
    id: where
    attributes:
      label: Client, macOS version and kind of account
      placeholder: Claude Desktop, macOS 26.1, iCloud
    validations:
      required: true
  - type: textarea
    id: doctor
    attributes:
      label: Output of `apple-events-mcp doctor`
      description: It names none of your lists or calendars, except entries of an allowlist that match nothing.
      render: text
    validations:
      required: true
  - type: textarea
    id: self-test
    attributes:
      label: Output of `apple-events-mcp doctor --self-test`
      description: For a problem with reminders or events. It writes only in lists and calendars that it makes and removes.
      render: text
