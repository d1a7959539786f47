# A queue and its workers on one host: see docs/guides/scale.md. This file has been validated, and never run.
#
#   npm ci && npm run build
#   export WITNESSBOX_QUEUE_PASSWORD=$(openssl rand -hex 16)
#   docker compose --file examples/queue/compose.yaml up --detach --scale worker=4
#   npx witnessbox run owners --model openai/NAME --queue redis://localhost
name: witnessbox

services:
  queue:
    image: valkey/valkey:8
    command:
      - valkey-server
      - --maxmemory-policy
      - noeviction
      - --requirepass
      - ${WITNESSBOX_QUEUE_PASSWORD:?Choose a password for the queue}
    ports:
      - 127.0.0.1:6379:6379
    restart: unless-stopped

  worker:
    image: node:24-bookworm-slim
    # The very build that `run` uses, since a worker with any other is refused.
    volumes:
      - ../..:/opt/witnessbox:ro
    command: [node, /opt/witnessbox/bin/witnessbox.js, worker, --queue, "redis://queue"]
    # Passed on by name. Keys reach the workers from here, and never through the queue.
    environment:
      - WITNESSBOX_QUEUE_PASSWORD
      - OPENAI_API_KEY
      - ANTHROPIC_API_KEY
      - GOOGLE_GENERATIVE_AI_API_KEY
    user: node
    init: true
    depends_on:
      - queue
    restart: on-failure:5
    # Time to finish the trials in flight.
    stop_grace_period: 10m
