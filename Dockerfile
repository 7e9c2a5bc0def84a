FROM python:3.13-slim AS build
WORKDIR /src
RUN python -m venv /opt/dicehall
# The dependencies come first, so that a change to the source does not install them again.
COPY requirements.txt ./
RUN /opt/dicehall/bin/pip install --no-cache-dir --requirement requirements.txt
COPY pyproject.toml README.md LICENSE ./
COPY server server
COPY migrations migrations
COPY clients clients
RUN /opt/dicehall/bin/pip install --no-cache-dir --no-deps . && /opt/dicehall/bin/pip check

FROM python:3.13-slim
RUN useradd --uid 10001 --home-dir /data --create-home dicehall
COPY --from=build /opt/dicehall /opt/dicehall
# Without a public URL, links would carry the container's own address.
ENV PATH=/opt/dicehall/bin:$PATH \
    DICEHALL_HOST=0.0.0.0 \
    DICEHALL_PORT=8000 \
    DICEHALL_PUBLIC_URL=http://localhost:8000 \
    DICEHALL_DATABASE=sqlite:////data/dicehall.db \
    DICEHALL_CACHE_DIR=/data/cache \
    DICEHALL_LOG_FORMAT=json
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=8s --start-period=60s \
    CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['DICEHALL_PORT'])); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["dicehall"]
CMD ["serve"]
