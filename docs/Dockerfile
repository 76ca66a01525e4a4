# Build from the project's folder: docker build --file docs/Dockerfile --tag eda .
FROM docker.io/library/python:3.11-slim-bookworm AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY pyproject.toml uv.lock README.md ./
COPY characters characters
COPY eda_site eda_site
COPY fixtures fixtures
COPY rules rules
COPY static static
COPY templates templates
RUN UV_PROJECT_ENVIRONMENT=/opt/eda uv sync --frozen --no-dev --no-editable --extra postgres \
    --compile-bytecode --no-cache

FROM docker.io/library/python:3.11-slim-bookworm
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fonts-noto-cjk fonts-noto-color-emoji \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --create-home eda \
    && install --directory --owner eda --mode 700 /data
COPY --from=build /opt/eda /opt/eda
ENV PATH=/opt/eda/bin:$PATH EDA_DATA_DIR=/data EDA_SITE_URL=http://localhost:8000
USER eda
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=1m CMD ["python", "-c", \
    "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["eda", "serve", "--lan", "--no-browser"]
