FROM node:22-bookworm-slim AS build
WORKDIR /minuta
COPY . .
# No dependency needs its install script, and ONNX Runtime's would download CUDA.
RUN npm ci --ignore-scripts && npm run build && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
COPY --from=build /minuta/package.json /minuta/LICENSE /minuta/
COPY --from=build /minuta/node_modules /minuta/node_modules
COPY --from=build /minuta/adapters /minuta/adapters
COPY --from=build /minuta/schema /minuta/schema
COPY --from=build /minuta/dist /minuta/dist
# The models and the library. Any user may write here, so that `--user` works.
ENV MINUTA_HOME=/data
RUN mkdir -m 1777 /data
VOLUME /data
USER node
WORKDIR /meetings
ENTRYPOINT ["node", "/minuta/dist/cli.js"]
