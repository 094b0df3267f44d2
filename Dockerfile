FROM python:3.13-slim-trixie

# pg_restore, with which `pyramid restore` reads an earlier release's backup.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client \
    && rm -rf /var/lib/apt/lists/*

COPY . /source
RUN python -m venv /opt/pyramid \
    && /opt/pyramid/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

RUN useradd --uid 10013 --no-create-home pyramid && install -d -o pyramid -m 700 /data
USER pyramid
ENV PATH=/opt/pyramid/bin:$PATH PYRAMID_DATA_DIR=/data
WORKDIR /data
EXPOSE 8000
CMD ["pyramid", "serve", "--host", "0.0.0.0"]
