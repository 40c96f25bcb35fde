#!/bin/sh
# Trains the bundled tables. Usage: tools/train.sh CORPUS_FOLDER [OUTPUT]
# The dictionaries are Debian's wamerican and wbritish packages.
set -eu
corpus=${1:?Give the folder that holds the corpus}
models=$(dirname "$0")/../models

wordpilot train "$corpus"/*.txt.xz --output "${2:-$models/english.msgpack}" \
  --dictionary /usr/share/dict/american-english \
  --dictionary /usr/share/dict/british-english \
  --exclude "$models/excluded.txt" \
  --min-sources 2 --max-ngrams 6500000 --class-words 65536 \
  --weight 'aac-train*=8' --weight 'enron*=4' --weight 'masc*=1.5' \
  --weight 'hc-blogs*=1.3' --weight 'hc-news*=1.3' \
  --weight 'chitchat*=0.8' --weight 'tatoeba*=0.6' --weight 'topical-chat*=0.5' \
  --weight 'ubuntu-irc*=0.4' --weight 'casino*=0.3' --weight 'taskmaster*=0.3' \
  --weight 'sgd*=0.25'
