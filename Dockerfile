# Any image with Python 3.11 or later and its venv module will do.
ARG BASE_IMAGE=python:3.12-slim-bookworm

FROM ${BASE_IMAGE} AS build
# To build with no network, put the wheels in a folder of the context and name it here.
ARG PIP_NO_INDEX=0
ARG PIP_FIND_LINKS=""
WORKDIR /src
COPY . .
RUN python3 -m venv /opt/wizard \
    && /opt/wizard/bin/pip install --no-cache-dir -r requirements/run.txt \
    && /opt/wizard/bin/pip install --no-cache-dir --no-deps .

FROM ${BASE_IMAGE}
RUN useradd --uid 10001 --no-create-home wizard \
    && install -d -o wizard -m 0700 /data
COPY --from=build /opt/wizard /opt/wizard
ENV PATH=/opt/wizard/bin:$PATH WIZARD_DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=15s --start-period=30s \
    CMD ["python3", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["replication-wizard"]
CMD ["serve", "--host", "0.0.0.0"]
