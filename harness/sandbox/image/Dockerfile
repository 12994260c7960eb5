ARG BASE

FROM ${BASE} AS debian
ENV DEBIAN_FRONTEND=noninteractive LANG=C.UTF-8
RUN apt-get update \
 && apt-get install -y --no-install-recommends \
      ca-certificates curl git jq mosquitto mosquitto-clients procps python3 python3-pip python3-venv tzdata \
 && apt-get clean \
 && rm -rf /var/lib/apt/lists/*

# Debian's Node and Go are too old, so they come from conda-forge. The host's certificates and mirror serve only to
# fetch them, and stay in this stage.
FROM debian AS toolchain
ARG HOST_PIP_INDEX
COPY host-trust.pem fetch-toolchain.py /tmp/
ENV SSL_CERT_FILE=/tmp/host-trust.pem PIP_CERT=/tmp/host-trust.pem
RUN python3 -m venv /tmp/venv \
 && /tmp/venv/bin/pip install --quiet ${HOST_PIP_INDEX:+--index-url "$HOST_PIP_INDEX"} 'py-rattler==0.30.*' \
 && /tmp/venv/bin/python /tmp/fetch-toolchain.py /opt/toolchain \
 && cd /opt/toolchain \
 && rm -rf share/doc share/man go/test go/api lib/*.a \
 && find go/src -type d -name testdata -prune -exec rm -rf {} +

FROM debian
COPY --from=toolchain /opt/toolchain /opt/toolchain
# conda-forge builds Node without its start-up snapshot, which doubles the cost of starting it, and start-ups bound a
# grade. So the snapshot is made here, and `node` names it.
RUN cd /opt/toolchain \
 && bin/node --snapshot-blob lib/node.snapshot --build-snapshot node:generate_default_snapshot \
 && printf '%s\n' '#!/bin/sh' \
      'NODE_OPTIONS="--snapshot-blob=/opt/toolchain/lib/node.snapshot $NODE_OPTIONS" exec /opt/toolchain/bin/node "$@"' \
    | install /dev/stdin /usr/local/bin/node
RUN for tool in npm npx go gofmt; do ln -s /opt/toolchain/bin/$tool /usr/local/bin/; done \
 && ln -s /usr/bin/python3 /usr/local/bin/python \
 && git config --system init.defaultBranch main \
 && node --version && npm --version && go version
ENV NPM_CONFIG_PREFIX=/usr/local NPM_CONFIG_UPDATE_NOTIFIER=false CGO_ENABLED=0 GOPATH=/go GOTOOLCHAIN=local
WORKDIR /work
