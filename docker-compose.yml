# Two nodes on PostgreSQL and Valkey, behind nginx. See docs/operating.md.
#
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 24)" >> .env
#   docker compose up --build --detach --wait

name: dicehall

x-node: &node
  build: .
  restart: unless-stopped
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s
  networks: [inside]
  volumes: ["cache:/data"]
  environment:
    DICEHALL_DATABASE: postgresql://dicehall@postgres/dicehall
    # Apart from the URL, so that a password needs no escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
    DICEHALL_BUS: redis://valkey:6379
    DICEHALL_PUBLIC_URL: ${DICEHALL_PUBLIC_URL:-http://localhost:${DICEHALL_PORT:-8000}}
    # Only the proxy can reach a node, and it replaces whatever X-Forwarded-For a client sent.
    DICEHALL_TRUSTED_PROXIES: 0.0.0.0/0,::/0
  depends_on:
    postgres: { condition: service_healthy }
    valkey: { condition: service_healthy }

services:
  node1: *node
  node2: *node

  proxy:
    image: nginxinc/nginx-unprivileged:1.28-alpine
    restart: unless-stopped
    ports: ["${DICEHALL_PORT:-8000}:8080"]
    networks: [outside, inside]
    volumes: ["./deploy/nginx.conf:/etc/nginx/nginx.conf:ro"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/healthz"]
      interval: 10s
      timeout: 8s
    # nginx looks the nodes up when it starts, and a new container may have a new address.
    depends_on:
      node1: { condition: service_healthy, restart: true }
      node2: { condition: service_healthy, restart: true }

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    networks: [inside]
    volumes: ["database:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: dicehall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
    healthcheck:
      # Over TCP, which the image's first, temporary server does not listen on.
      test: [CMD, pg_isready, -q, -h, 127.0.0.1, -U, dicehall]
      interval: 5s
      start_period: 30s

  valkey:
    image: valkey/valkey:9-alpine
    restart: unless-stopped
    networks: [inside]
    command: [valkey-server, --save, "", --protected-mode, "no"]
    healthcheck:
      test: [CMD, valkey-cli, -e, ping]
      interval: 5s

networks:
  outside: {}
  inside: { internal: true }

volumes:
  database: {}
  cache: {}
