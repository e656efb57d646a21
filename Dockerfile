FROM python:3.11-slim AS build
ENV HF_HOME=/opt/cairn/models ORT_DISABLE_TELEMETRY=1 HF_HUB_DISABLE_TELEMETRY=1
WORKDIR /src
COPY . .
RUN python -m venv /opt/cairn/venv
RUN /opt/cairn/venv/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"
# Loading the model downloads it, so that a container needs no network.
RUN /opt/cairn/venv/bin/python -I -c "from reverie.recall.embedders import embedder_named; embedder_named().load()"
RUN chmod -R a+rX /opt/cairn

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home cairn && install -d -o cairn -g cairn -m 700 /data
COPY --from=build /opt/cairn /opt/cairn
ENV PATH=/opt/cairn/venv/bin:$PATH HF_HOME=/opt/cairn/models HF_HUB_OFFLINE=1 CAIRN_STORE=/data
ENV ORT_DISABLE_TELEMETRY=1 HF_HUB_DISABLE_TELEMETRY=1
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=30s CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/readyz'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["cairn"]
CMD ["serve", "--host", "0.0.0.0", "--no-sign-in"]
