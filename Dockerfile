FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
# The package's `prepare` script is its build, whose sources come later so that this layer stays cached.
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY tsconfig.json ./
COPY scripts/finish-build.mjs scripts/
COPY server server
COPY client-demo client-demo
COPY editor editor
RUN npm run build

FROM node:22-bookworm-slim
ENV NODE_ENV=production POPULACE_HOST=0.0.0.0 POPULACE_PORT=2567 POPULACE_DATA=/data
WORKDIR /app
COPY package.json package-lock.json .npmrc LICENSE ./
RUN npm ci --omit=dev --ignore-scripts --no-audit --no-fund && npm cache clean --force
COPY content content
COPY starter starter
COPY --from=build /app/dist dist
RUN ln -s /app/dist/server/cli/main.js /usr/local/bin/populace \
  && install -d -o node -g node -m 700 /data
USER node
VOLUME /data
EXPOSE 2567
HEALTHCHECK --interval=5s --timeout=5s --start-period=30s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:' + process.env.POPULACE_PORT + '/readyz').then((reply) => process.exit(reply.ok ? 0 : 1))"]
# With no shell or npm in between, SIGTERM reaches the server, which saves everyone before it stops.
ENTRYPOINT ["node", "/app/dist/server/cli/main.js"]
CMD ["serve"]
