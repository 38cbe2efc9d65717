FROM python:3.11-slim-bookworm AS base
ENV PATH=/opt/venv/bin:$PATH \
    FRONTOFFICE_CACHE=/var/cache/frontoffice

FROM base AS build
WORKDIR /src
COPY requirements/runtime.txt ./
RUN python -m venv /opt/venv \
    && /opt/venv/bin/pip install --no-cache-dir --require-hashes -r runtime.txt
COPY . ./
RUN pip install --no-cache-dir --no-deps . \
    && python -P -m bot.jobs.cmdstan \
    && mkdir /compiled \
    && mv "$FRONTOFFICE_CACHE"/models-* /compiled/

# The models, their three libraries and stansummary come along; CmdStan and its compiler do not.
FROM base
ENV FRONTOFFICE_HOME=/data \
    NUMBA_CACHE_DIR=/var/cache/frontoffice/numba \
    PYTHONUNBUFFERED=1
# Pillow needs it to draw Arabic and Hebrew team names.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libfribidi0 \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/venv /opt/venv
COPY --from=build /compiled/ /var/cache/frontoffice/
RUN useradd --create-home --uid 10001 --user-group frontoffice \
    && install -d -o frontoffice -g frontoffice /data "$FRONTOFFICE_CACHE"
USER 10001:10001
WORKDIR /data
VOLUME /data
# The bot touches this file every 20 seconds while it is connected to Discord.
HEALTHCHECK --interval=1m --start-period=5m \
    CMD ["sh", "-c", "test -n \"$(find /data/alive -mmin -2)\""]
ENTRYPOINT ["frontoffice"]
CMD ["serve"]
