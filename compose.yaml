# Two Populace processes behind nginx. docs/deploying.md says what to put in .env and deploy/tls/.

x-settings: &settings
  POPULACE_DATABASE: postgres://populace:${POSTGRES_PASSWORD:?Set it in .env}@postgres/populace
  POPULACE_REDIS: redis://:${REDIS_PASSWORD:?Set it in .env}@redis
  POPULACE_ORIGINS: https://${DOMAIN:?Set it in .env}
  POPULACE_TRUST_PROXY: 172.30.57.10

x-game: &game
  build: .
  command: [serve, /world]
  init: true
  restart: unless-stopped
  # A process that is stopping waits a while for a database that is away.
  stop_grace_period: 20s
  volumes:
    - ${WORLD:-./content}:/world:ro
    - data:/data
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  proxy:
    image: nginx:1.28-alpine
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/nginx.conf:ro
      - ./deploy/tls:/etc/nginx/tls:ro
    networks:
      front: { ipv4_address: 172.30.57.10 }

  game1:
    <<: *game
    environment:
      <<: *settings
      POPULACE_PUBLIC_ADDRESS: ${DOMAIN}/1
    networks:
      front: { ipv4_address: 172.30.57.11 }
      back: {}

  game2:
    <<: *game
    environment:
      <<: *settings
      POPULACE_PUBLIC_ADDRESS: ${DOMAIN}/2
    networks:
      front: { ipv4_address: 172.30.57.12 }
      back: {}

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    # It holds nothing that must outlast it.
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 5s
    networks: [back]

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: populace
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new database answers on its socket and then stops.
      test: pg_isready -h 127.0.0.1 -U populace
      interval: 5s
      start_period: 60s
    networks: [back]

networks:
  # The addresses are fixed because nginx looks a name up only once, and a container that is replaced may get another.
  front:
    ipam:
      config: [{ subnet: 172.30.57.0/24 }]
  back:
    internal: true

volumes:
  data:
  postgres:
