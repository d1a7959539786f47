from: npm:@google/gemini-cli@0.72.0
start: [gemini, --approval-mode, yolo, --skip-trust, --model, "{{model}}", --prompt, "{{prompt}}"]
env:
  GOOGLE_GEMINI_BASE_URL: "{{origin}}"
  GEMINI_API_KEY: "{{key}}"
files:
  .gemini/settings.json: |
    { "security": { "auth": { "selectedType": "gemini-api-key" } } }
scripted:
  run: { tool: run_shell_command, arguments: { command: "{{command}}" } }
