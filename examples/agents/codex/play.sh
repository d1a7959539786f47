#!/bin/sh
# Codex CLI in a seat, over MCP, on any server that speaks OpenAI's Responses API.
#   npm install --prefix examples/agents/codex
#   MODEL=NAME OPENAI_BASE_URL=URL npx witnessbox run owners/bargaining --agent mcp:examples/agents/codex/play.sh
set -eu
if [ -z "${OPENAI_BASE_URL:-}" ] || [ -z "${MODEL:-}" ]; then
  echo "Set OPENAI_BASE_URL to the address of a model's server, and MODEL to its name." >&2
  exit 126 # It cannot run, so no other trial is tried.
fi
codex=${CODEX:-$(cd "$(dirname "$0")" && pwd)/node_modules/.bin/codex}

# An empty home and folder: no login, history or AGENTS.md of yours, and nothing kept from seat to seat.
HOME=$(mktemp -d)
export HOME CODEX_HOME="$HOME/.codex"
trap 'cd / && rm -rf "$HOME"' EXIT
mkdir "$CODEX_HOME" "$HOME/work"
cd "$HOME/work"

cat >"$CODEX_HOME/config.toml" <<TOML
model = "$MODEL"
model_provider = "mine"
check_for_update_on_startup = false
web_search = "disabled"
analytics.enabled = false
feedback.enabled = false

[features]
# These call home.
plugins = false
remote_plugin = false
apps = false
api_key_model_discovery = false
daemon_auto_start = false
daemon_updates = false
# These would act on your machine, outside the record.
shell_tool = false
unified_exec = false
shell_snapshot = false
view_image = false
browser_use = false
computer_use = false
# With this, a dead model server would look like an agent that hangs.
unbounded_connection_retries = false

[model_providers.mine]
name = "mine"
base_url = "$OPENAI_BASE_URL"
env_key = "OPENAI_API_KEY"

[mcp_servers.work]
url = "$MCP_URL"
bearer_token_env_var = "MCP_TOKEN"
required = true
default_tools_approval_mode = "approve"
TOML

# Codex exits with an error when its model fails it. 75 says that this is not the agent's result.
"$codex" exec --strict-config --skip-git-repo-check --ephemeral --sandbox read-only \
  "Call wait_for_news, and do the job that it gives you." || exit 75
