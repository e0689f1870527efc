# Two replicas on one durable Redis:
#   VARAQ_API_KEYS=demo:$(openssl rand -hex 16) docker compose -f deploy/compose.yaml up --build
name: varaq

x-hardened: &hardened
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped

x-replica: &replica
  <<: *hardened
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  command: [serve, --grpc-port=50051, --http-port=8080, --metrics-port=9090]
  environment:
    VARAQ_API_KEYS: ${VARAQ_API_KEYS:?set it to app:key}
    VARAQ_REDIS_URL: redis://redis:6379
  init: true
  tmpfs: [/tmp]
  networks: [default, store]
  depends_on:
    redis: {condition: service_healthy}
  healthcheck:
    # Not urllib, which would send this to a proxy if Docker names one.
    test:
      - CMD
      - python
      - -c
      - |
        import http.client, sys
        server = http.client.HTTPConnection("127.0.0.1", int(sys.argv[1]))
        server.request("GET", "/readyz")
        sys.exit(server.getresponse().status != 200)
      - "8080"
    interval: 10s
    timeout: 5s
    start_period: 30s
  # Calls in flight get ten seconds, which is all that Docker would allow the whole drain.
  stop_grace_period: 30s

services:
  varaq-1:
    <<: *replica
    ports: ["127.0.0.1:8080:8080", "127.0.0.1:50051:50051"]

  varaq-2:
    <<: *replica
    ports: ["127.0.0.1:8081:8080", "127.0.0.1:50052:50051"]

  redis:
    <<: *hardened
    image: redis:8.2-alpine
    user: redis
    command:
      - redis-server
      - --port
      - "6379"
      - --protected-mode
      - "no"
      - --dir
      - /data
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --save
      - ""
      - --maxmemory
      - ${REDIS_MAX_MEMORY:-1gb}
      - --maxmemory-policy
      - noeviction
    volumes: ["games:/data"]
    networks: [store]
    healthcheck:
      # Without -e, a Redis that is still loading would pass.
      test: [CMD, redis-cli, -e, -p, "6379", ping]
      interval: 2s
      start_period: 5m

networks:
  # Redis has no password here, so no other container shares its network.
  store: {internal: true}

volumes:
  games:
