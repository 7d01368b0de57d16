FROM python:3.13-slim
WORKDIR /source
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . && useradd kerflip && install -d -o kerflip -m 700 /data
USER kerflip
WORKDIR /data
ENV KERFLIP_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
CMD ["kerflip", "serve", "--host", "0.0.0.0"]
