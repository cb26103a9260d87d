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
      SVM_TEACHER_KEY: ${SVM_TEACHER_KEY:-}
      SVM_DATABASE_URL: ${SVM_DATABASE_URL:-}
      SVM_BEHIND_PROXY: "true"
    volumes: ["rooms:/data"]
    cpus: ${CPUS_EACH:-2}
    read_only: true
    cap_drop: [ALL]
    restart: unless-stopped

  proxy:
    image: nginx:stable-alpine
    # Each student in a room holds two to four of nginx's connections, and the image allows 1,024.
    command:
      - sh
      - -c
      - sed -i 's/worker_connections .*/worker_connections 8192;/' /etc/nginx/nginx.conf && exec nginx -g 'daemon off;'
    ports: ["${PORT:-8000}:80"]
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    depends_on:
      playground: { condition: service_healthy }
    restart: unless-stopped

volumes:
  rooms:
    # The same as the README's line uses.
    name: svm-rooms
