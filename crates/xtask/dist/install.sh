#!/bin/sh
# Installs snapdex from a release, after checking the archive's checksum.
#
#     sh install.sh [FROM] [FOLDER]
#
# FROM is the https URL or the folder that holds the release's files; by default, this script's folder.
# FOLDER is where the binary goes; by default, ~/.local/bin.
set -eu

fail() {
    printf 'error: %s\n  %s\n' "$1" "$2" >&2
    exit 2
}

from=${1:-$(dirname "$0")}
folder=${2:-$HOME/.local/bin}
binary=snapdex
case $(uname -s) in
    Linux) system=linux ;;
    Darwin) system=macos ;;
    MINGW* | MSYS* | CYGWIN*) system=windows binary=snapdex.exe ;;
    *) fail "there is no release for $(uname -s)" "Build it with cargo." ;;
esac
name=snapdex-$system-$(uname -m | sed 's/^arm64$/aarch64/; s/^amd64$/x86_64/')
archive=$name.tar.gz

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
for file in "$archive" "$archive.sha256"; do
    case $from in
        https://*) curl --proto '=https' -fsSL -o "$scratch/$file" "${from%/}/$file" ;;
        *) cp "$from/$file" "$scratch/$file" ;;
    esac || fail "$from has no $file" "Give the https URL or the folder of a release, or build it with cargo."
done

if command -v sha256sum >/dev/null; then
    found=$(sha256sum <"$scratch/$archive")
else
    found=$(shasum -a 256 <"$scratch/$archive")
fi
expected=$(cat "$scratch/$archive.sha256")
[ "${found%% *}" = "${expected%% *}" ] || fail "$archive does not match its checksum" "Nothing was installed. Download it again."

tar -xzf "$scratch/$archive" -C "$scratch" "$name/$binary"
mkdir -p "$folder"
# A rename leaves a running server its old binary.
cp "$scratch/$name/$binary" "$folder/.$binary.new"
mv -f "$folder/.$binary.new" "$folder/$binary"
echo "installed $("$folder/$binary" --version) in $folder"
case :$PATH: in
    *:"$folder":*) ;;
    *) echo "Add that folder to your PATH." ;;
esac
