#!/bin/sh
# Builds the Docker image without a Docker engine, then runs it and fits through it.
# Needs root, Debian's buildah and debootstrap, and the test environment that ./test makes.
# The base stands in for python:3.13-slim: Debian 13 with its own Python 3.13.
set -eu
cd "$(dirname "$0")/.."
work=${IMAGE_WORK:-/var/tmp/svm-playground-image}
export BUILDAH_ISOLATION=chroot

buildah() { command buildah --storage-driver vfs --root "$work/storage" --runroot "$work/run" "$@"; }

build_base() {
  rootfs=$work/rootfs
  rm -rf "$rootfs"
  debootstrap --variant=minbase --include=python3,python3-venv,ca-certificates trixie "$rootfs"
  # What Debian's slim images leave out.
  for folder in usr/share/doc usr/share/man usr/share/locale var/cache/apt var/lib/apt/lists; do
    rm -rf "${rootfs:?}/$folder"
  done
  # So that pip trusts whatever this machine trusts, such as a school's proxy.
  cp /etc/ssl/certs/ca-certificates.crt "$rootfs/etc/ssl/certs/"

  base=$(buildah from scratch)
  buildah add -q "$base" "$rootfs" /
  buildah run "$base" /usr/bin/python3 -m venv /opt/python
  buildah config --env PATH=/opt/python/bin:/usr/sbin:/usr/bin \
    --env PIP_CERT=/etc/ssl/certs/ca-certificates.crt "$base"
  buildah commit -q --rm "$base" localhost/pybase
  rm -rf "$rootfs"
}

mkdir -p "$work"
buildah inspect --type image localhost/pybase >/dev/null 2>&1 || build_base
buildah build --pull-never --format docker --build-arg BASE=localhost/pybase -t localhost/svm-playground .

container=$(buildah from --pull-never localhost/svm-playground)
trap 'buildah rm "$container" && buildah rmi localhost/svm-playground' EXIT
buildah inspect --type image localhost/svm-playground >"$work/image.json"
IMAGE_ROOT=$(buildah mount "$container") IMAGE_JSON=$work/image.json \
  "${PYTHON:-.venv/bin/python}" -m pytest -s tests/deploy/check_image.py
