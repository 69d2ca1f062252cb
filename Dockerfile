FROM python:3.11-slim-bookworm AS build
RUN python -m venv /opt/rfpreview
ENV PATH=/opt/rfpreview/bin:$PATH PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
COPY requirements.txt /source/
RUN pip install --no-deps -r /source/requirements.txt
COPY . /source
RUN pip install --no-deps /source
# With the language models in the image, no container needs the internet.
ENV RFPREVIEW_MODELS_DIR=/opt/rfpreview/models
RUN python -c "from classifier import pretrained; pretrained.fetch(pretrained.default_folder())" \
    && chmod -R a+rX "$RFPREVIEW_MODELS_DIR"

FROM python:3.11-slim-bookworm
# LibreOffice converts old Word files; the fonts stand in for those that a PDF does not embed.
RUN apt-get update \
    && apt-get install -y --no-install-recommends libreoffice-writer-nogui fonts-liberation2 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home rfpreview \
    && install -d -o rfpreview -g rfpreview -m 700 /data
COPY --from=build /opt/rfpreview /opt/rfpreview
ENV PATH=/opt/rfpreview/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    RFPREVIEW_DATA_DIR=/data \
    RFPREVIEW_MODELS_DIR=/opt/rfpreview/models
USER 10001
WORKDIR /home/rfpreview
VOLUME /data
EXPOSE 8000
CMD ["rfpreview", "serve", "--host", "0.0.0.0"]
