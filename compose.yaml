# A cluster on one machine: `docker compose up --build`. docs/cluster.md explains the parts.

x-node: &node
  build: .
  restart: unless-stopped
  depends_on: [nats]
  environment:
    LUDOGRAPH_NATS: nats://nats:4222

services:
  # It has no password, so its port stays inside the Compose network.
  nats:
    image: nats:2.9-alpine
    command: [--jetstream, --store_dir, /data]
    restart: unless-stopped
    volumes: [nats:/data]

  front-end:
    <<: *node
    command: [serve]
    ports: ["127.0.0.1:8080:8080"]
    volumes: [front-end:/data]

  # A data folder is for one process, so each worker has the image's unnamed volume.
  worker:
    <<: *node
    command: [worker]
    deploy:
      replicas: 2

volumes:
  nats:
  front-end:
