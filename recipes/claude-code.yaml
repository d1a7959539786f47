from: npm:@anthropic-ai/claude-code@2.1.358
start: [claude, --dangerously-skip-permissions, --model, "{{model}}", --print, "{{prompt}}"]
env:
  ANTHROPIC_BASE_URL: "{{origin}}"
  ANTHROPIC_API_KEY: "{{key}}"
scripted:
  run: { tool: Bash, arguments: { command: "{{command}}" } }
