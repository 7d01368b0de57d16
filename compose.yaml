# Two web processes and a worker on PostgreSQL and Redis, behind Caddy for TLS. See docs/deploy.md.
x-logging: &logging
  driver: json-file
  options: { max-size: 10m, max-file: "5" }

x-kerflip: &kerflip
  build: .
  logging: *logging
  restart: unless-stopped
  environment:
    DATABASE_URL: postgresql://kerflip:${POSTGRES_PASSWORD:?}@postgres/kerflip
    REDIS_URL: redis://redis:6379/0
    KERFLIP_URL: https://${DOMAIN:?}
    KERFLIP_HOSTS: ${DOMAIN},127.0.0.1
    KERFLIP_LOG_REQUESTS: "true"
    FORWARDED_ALLOW_IPS: "*" # only Caddy can reach the web processes
  volumes: [keys:/data]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  web:
    <<: *kerflip
    deploy: { replicas: 2 }
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
  worker:
    <<: *kerflip
    command: [kerflip, worker]
  postgres:
    image: postgres:17
    restart: unless-stopped
    logging: *logging
    environment:
      POSTGRES_USER: kerflip
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, kerflip]
      interval: 2s
      retries: 30
  redis:
    image: redis:7
    restart: unless-stopped
    logging: *logging
    command: [redis-server, --save, ""]
  caddy:
    image: caddy:2
    restart: unless-stopped
    logging: *logging
    command: [caddy, reverse-proxy, --from, "${DOMAIN}", --to, "web:8000"]
    ports: ["80:80", "443:443"]
    volumes: [certificates:/data]

volumes:
  keys:
  database:
  certificates:
