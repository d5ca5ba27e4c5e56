version: 2
updates:
  # The bundled libraries are development dependencies, so these updates reach users.
  - package-ecosystem: npm
    directory: /
    schedule: { interval: weekly }
    cooldown: { default-days: 7 }
    groups:
      compatible:
        update-types: [minor, patch]
    ignore:
      # It follows the oldest Node that is supported.
      - dependency-name: "@types/node"
        update-types: ["version-update:semver-major"]
  - package-ecosystem: github-actions
    directory: /
    schedule: { interval: monthly }
    groups:
      actions:
        patterns: ["*"]
