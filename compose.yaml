# A queue and its workers on one machine. See docs/archives.md.
services:
  queue:
    image: valkey/valkey:8-alpine
    command:
      [
        valkey-server,
        --appendonly,
        "yes",
        --maxmemory-policy,
        noeviction,
        --requirepass,
        "${QUEUE_PASSWORD:?set it to letters and digits}",
      ]
    environment:
      REDISCLI_AUTH: ${QUEUE_PASSWORD}
    healthcheck:
      test: [CMD-SHELL, valkey-cli ping | grep -q PONG]
      interval: 2s
      retries: 30
    ports:
      - 127.0.0.1:6379:6379
    volumes:
      - queue:/data
    restart: unless-stopped

  worker:
    build: .
    command: [worker, --threads, "${WORKER_THREADS:-2}"]
    environment:
      MINUTA_QUEUE: redis://:${QUEUE_PASSWORD}@queue:6379
    volumes:
      - models:/data
    depends_on:
      queue:
        condition: service_healthy
    init: true
    restart: unless-stopped

volumes:
  queue:
  models:
