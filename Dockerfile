# Serves JupyterLab, or runs any command of Konkordanz: see docs/clusters.md.
FROM node:24.16.0-bookworm-slim@sha256:2c87ef9bd3c6a3bd4b472b4bec2ce9d16354b0c574f736c476489d09f560a203

# Debian keeps only the newest version of a package, so a pinned one would soon break the build.
# hadolint ignore=DL3008
RUN apt-get update \
  && apt-get install --yes --no-install-recommends ca-certificates python3-venv tini \
  && rm -rf /var/lib/apt/lists/*

WORKDIR /opt/konkordanz
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit && npm cache clean --force
COPY . .
RUN npm run build \
  && ln -s /opt/konkordanz/dist/cli/main.js /usr/local/bin/konkordanz \
  && install -d -m 777 /cache \
  && install -d -o node -g node /work

USER 1000:1000
WORKDIR /work
# Any user may write here and to the cache, so that the container can run as the owner of a mounted folder.
RUN konkordanz init . && konkordanz lab --setup-only && chmod -R a+rwX .
# Set only now, so that a new volume starts with no folder that belongs to one user.
ENV KONKORDANZ_CACHE=/cache

VOLUME /cache
EXPOSE 8888
ENTRYPOINT ["tini", "--", "sh", "/opt/konkordanz/environment/docker-entry.sh"]
CMD ["lab", "--ip=0.0.0.0", "--no-browser"]
