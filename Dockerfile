ARG BASE=python:3.13-slim

FROM ${BASE} AS build
COPY . /source
RUN python -m venv --without-pip /opt/venv \
    && python -m pip --python /opt/venv/bin/python install --no-cache-dir "/source[postgres]" \
    && find /opt/venv -type d -name tests -prune -exec rm -r {} +
# Large, and never imported. The warm-up below would fail if that changed.
RUN cd /opt/venv/lib/python3*/site-packages/scipy && rm -r optimize signal stats
ENV PATH=/opt/venv/bin:$PATH
RUN install /source/deploy/with-compiled-solver /opt/venv/bin/ && with-compiled-solver --compile

FROM ${BASE}
# The base has no bytecode for the standard library, and a container could not save any.
RUN python -m compileall -q -x '/(idlelib|site-packages|test|tkinter)/' \
    "$(python -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')"
COPY --from=build /opt/venv /opt/venv
# A container's own interfaces are no use to students, so it does not offer them.
ENV PATH=/opt/venv/bin:$PATH SVM_HOST=0.0.0.0 SVM_PORT=8000 SVM_OFFER_INTERFACES=0 PYTHONUNBUFFERED=1
# Rooms are on only when /data is a mount. With a VOLUME it always would be, and --rm would delete the answers.
RUN mkdir -m 1777 /data
ENV SVM_DATA_DIR=/data SVM_DATA_NEEDS_MOUNT=1
USER 10001:10001
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=10s \
    CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['SVM_PORT'])); c.request('GET', '/health'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["with-compiled-solver", "svm-playground", "--no-browser"]
