//! Ports in docs against the image and the code.

use crate::check;

#[test]
fn a_published_port_is_one_that_the_image_exposes() {
    check(
        r#"
--- README.md
# drip

```bash
docker run --rm \
  --publish 127.0.0.1:80:8000/tcp \ <<
  ghcr.io/acme/drip:1.2
```
--- Dockerfile
FROM scratch
expose 9000/tcp 9001 <<
===
--- README.md
```yaml
services:
  app:
    build: .
    ports:
      - "80:8000" <<
  db:
    image: postgres
    ports:
      - "5432:5432"
```
--- Dockerfile
FROM scratch
EXPOSE 9000 <<
===
--- docs/deploy.md
The container listens on port 8000. <<
--- Dockerfile
FROM scratch
ENV PORT=9000
EXPOSE ${PORT} <<
===
--- README.md
# drip

```sh
docker run -p 6379:6379 --name drip redis
docker run -p 80:80 -e PORT=80 drip
docker run -p 80:80 drip --listen :80
docker run -p 80:9000 drip
```
--- Dockerfile
FROM scratch
EXPOSE 9000
"#,
    );
}

#[test]
fn a_default_port_is_the_codes() {
    check(
        r#"
--- README.md
The server listens on port 8080 by default. <<
--- a.js
app.listen(process.env.PORT || 3000); <<
===
--- README.md
The default port is 8080. <<
--- docs/deploy.md
By default, the service runs on port 9090. <<
===
--- README.md
The server listens on port 3000 by default. Redis listens on port 6379 by default.
--- a.js
app.listen(process.env.PORT || 3000);
"#,
    );
}

#[test]
fn a_port_with_a_flag_of_its_own_is_not_the_main_one() {
    let code = "--- a.py\np.add_argument('--port', default=8080)";
    check(&format!(
        "--- README.md\nThe server listens on port 81 by default, and `--admin-port` moves it.\n{code}\n===\n\
         --- README.md\nThe server listens on port 81 by default, and `--port` moves it. <<\n{code} <<"
    ));
}
