FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/barbu \
    && /opt/barbu/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"

FROM python:3.13-slim
RUN useradd --create-home barbu && install -d -o barbu /data
COPY --from=build /opt/barbu /opt/barbu
USER barbu
ENV PATH=/opt/barbu/bin:$PATH BARBU_DB=/data/barbu.sqlite NUMBA_CACHE_DIR=/data/cache
WORKDIR /data
VOLUME /data
EXPOSE 8732
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8732/api/health')"]
ENTRYPOINT ["barbu", "serve", "--no-browser", "--host", "0.0.0.0", "--port", "8732"]
