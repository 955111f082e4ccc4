FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/barbu \
    && /opt/barbu/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"
# The cache of compiled code goes by the times of its source, whose fractions of a second a layer drops.
RUN find /opt/barbu/lib/*/site-packages/barbu -name "*.py" -exec touch -d 2000-01-01 {} + \
    && /opt/barbu/bin/python -m compileall -q /opt/barbu/lib/*/site-packages/barbu

FROM python:3.13-slim
RUN useradd --create-home barbu && install -d -o barbu /data /var/cache/barbu
COPY --from=build /opt/barbu /opt/barbu
USER barbu
ENV PATH=/opt/barbu/bin:$PATH NUMBA_CACHE_DIR=/var/cache/barbu
# Compiles the offline app's bots, and the server's own. Another processor compiles the latter again.
RUN barbu site /tmp/site && grep -q '"has_kernel": true' /tmp/site/site.json && rm -r /tmp/site \
    && python -m barbu.kernel.warm_up
ENV BARBU_HOST=0.0.0.0 BARBU_PORT=8732 BARBU_NO_BROWSER=1 \
    BARBU_DB=/data/barbu.sqlite BARBU_BACKUPS=/data/backups
WORKDIR /data
VOLUME /data
EXPOSE 8732
HEALTHCHECK --interval=10s --start-period=5m \
    CMD python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:$BARBU_PORT/api/health')"
ENTRYPOINT ["barbu"]
CMD ["serve"]
