# Varaq's image with your own games. Build it with your package's folder as the context:
#   docker build -f deploy/plugins.Dockerfile -t my-varaq:1 examples/crazy_eights
ARG VARAQ=varaq:0.1.0
FROM ${VARAQ}

# What pip installs, separated by spaces: folders and wheels in the context, or names in an index.
ARG PACKAGES=.

# The image has no pip, so a passing one installs into its environment. Loading the games makes a
# broken one fail the build, and not the rollout.
USER root
RUN --mount=type=bind,target=/src,rw \
    cd /src \
 && python3 -m venv /tmp/installer \
 && /tmp/installer/bin/pip --python /opt/varaq/bin/python install --no-cache-dir ${PACKAGES} \
 && rm -r /tmp/installer \
 && /opt/varaq/bin/python -I -c 'from varaq_service.app.plugins import loading; loading.load_plugins()'
USER 10001:10001
