# A lecture hall: replicas behind nginx. From the project's folder:
#   docker compose -f deploy/compose.yaml up --build
name: svm-playground

services:
  playground:
    build: ..
    image: svm-playground
    pull_policy: never
    deploy:
      replicas: ${REPLICAS:-2}
    environment:
      SVM_PUBLIC_URL: ${SVM_PUBLIC_URL:-}
    cpus: ${CPUS_EACH:-2}
    read_only: true
    cap_drop: [ALL]
    restart: unless-stopped

  proxy:
    image: nginx:stable-alpine
    ports: ["${PORT:-8000}:80"]
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    depends_on:
      playground: { condition: service_healthy }
    restart: unless-stopped
