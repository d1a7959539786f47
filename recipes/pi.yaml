# The last release that runs on Node.js 20. Later ones need 22.19.
from: npm:@earendil-works/pi-coding-agent@0.74.2
start: [pi, --provider, local, --model, "{{model}}", -p, "{{prompt}}"]
files:
  .pi/agent/models.json: |
    { "providers": { "local": {
      "baseUrl": "{{url}}", "api": "openai-completions", "apiKey": "{{key}}", "models": [{ "id": "{{model}}" }]
    } } }
scripted:
  run: { tool: bash, arguments: { command: "{{command}}" } }
