#!/bin/sh
# check-install.sh PYTHON: installs a built wheel, then the last commit by its git URL, and uses each
# away from the checkout.
set -eu
checkout=$(pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"$1" -m build --outdir "$scratch/dist" . >"$scratch/log" 2>&1 || { cat "$scratch/log"; exit 1; }

for source in "$scratch"/dist/*.whl "git+file://$checkout"; do
    home=$(mktemp -d "$scratch/try.XXXXXX")
    "$1" -m venv "$home/venv"
    "$home/venv/bin/pip" install --quiet --constraint constraints.txt "$source"
    (
        cd "$home"
        venv/bin/sheetgen init
        venv/bin/sheetgen build roster.csv
        venv/bin/sheetgen templates mine >/dev/null
        test -s handouts/roster.xlsx -a -s handouts/roster-sheets.pdf -a -s handouts/roster-cards.pdf -a -s mine/card.css
    )
done
