ARG NODE_IMAGE=node:24-bookworm-slim

FROM ${NODE_IMAGE} AS build
WORKDIR /app
COPY . .
RUN npm run -s build \
  && npm prune --omit=dev --ignore-scripts --no-audit --no-fund \
  && node scripts/prune-binaries.js

FROM ${NODE_IMAGE}
# git and ssh pull the shared repository. The certificates are for it, Temporal Cloud and model hosts.
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates git openssh-client \
  && rm -rf /var/lib/apt/lists/*
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/package.json ./
COPY --from=build /app/prisma prisma
COPY --from=build /app/examples/demo examples/demo
COPY --from=build /app/dist dist
RUN ln -s /app/dist/cli/bin.cjs /usr/local/bin/lessonloop && install -d -o node -g node /data /models

ENV NODE_ENV=production \
  LESSONLOOP_HOME=/data \
  LESSONLOOP_MODELS_DIR=/models \
  LESSONLOOP_HOST=0.0.0.0 \
  LESSONLOOP_METRICS_PORT=9464
USER node
EXPOSE 7420 9464
HEALTHCHECK --interval=10s --timeout=5s --start-period=2m \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.LESSONLOOP_METRICS_PORT}/readyz`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["lessonloop"]
CMD ["api"]
